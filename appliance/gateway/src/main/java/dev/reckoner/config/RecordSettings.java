package dev.reckoner.config;

import dev.reckoner.input.TomlSection;
import dev.reckoner.recording.RecordingWriter;
import dev.reckoner.recording.WhenFull;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code [record]} table.
 *
 * @param folder null to write nothing
 * @param removable whether the folder must be on another disk than the system's
 * @param bufferBytes the most that may wait in memory for the disk
 */
public record RecordSettings(
    @Nullable Path folder, long maxBytes, WhenFull whenFull, boolean removable, long bufferBytes) {
  /** Where Linux and macOS mount the disks that are plugged in. */
  private static final List<String> MOUNT_FOLDERS =
      List.of("/mnt", "/media", "/run/media", "/Volumes");

  static RecordSettings read(TomlSection section) {
    Path folder = section.optionalText("folder", name -> folder(section, name)).orElse(null);
    return new RecordSettings(
        folder,
        Math.round(section.number("max_gb", 32, 0.001, 1e6) * 1e9),
        section.choice("when_full", WhenFull.STOP),
        folder == null
            ? section.has("removable") && section.bool("removable", false)
            : section.bool("removable", MOUNT_FOLDERS.stream().anyMatch(folder::startsWith)),
        (long) section.integer("buffer_mib", 64, 1, 512) << 20);
  }

  private static Path folder(TomlSection section, String name) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("name a folder, or leave the key out to record nothing");
    }
    return section.resolve(name);
  }

  public boolean isOn() {
    return folder != null;
  }

  /** The most memory that recording takes: its buffer, and the tables of its index. */
  public long memoryBytes() {
    return isOn() ? bufferBytes + RecordingWriter.MAX_HEAP_BYTES : 0;
  }
}
