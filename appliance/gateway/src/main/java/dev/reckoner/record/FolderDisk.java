package dev.reckoner.record;

import static java.util.Objects.requireNonNull;

import dev.reckoner.config.Config;
import dev.reckoner.config.MemoryRoom;
import dev.reckoner.config.RecordSettings;
import dev.reckoner.recording.RecordingWriter;
import dev.reckoner.recording.WhenFull;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A recording in a real folder, which may be unmounted, replaced or deleted under it. */
final class FolderDisk implements Disk {
  /**
   * What is left free on the system's own disk, so that the machine can still work. A small disk
   * keeps a twentieth.
   */
  private static final long SYSTEM_RESERVE_BYTES = 256 << 20;

  private final Path folder;
  private final long maxBytes;
  private final WhenFull whenFull;
  private final long reserveBytes;
  private final @Nullable Object identity;
  private final FileStore store;
  private final RecordingWriter writer;

  private FolderDisk(Path folder, RecordSettings settings, String boxName) throws IOException {
    this.folder = folder;
    maxBytes = settings.maxBytes();
    whenFull = settings.whenFull();
    identity = identity();
    store = Files.getFileStore(folder);
    reserveBytes =
        MountWatch.isOnSystemDisk(folder)
            ? Math.min(SYSTEM_RESERVE_BYTES, store.getTotalSpace() / 20)
            : 0;
    writer = new RecordingWriter(folder, boxName, maxBytes, whenFull, reserveBytes);
  }

  /** Makes the folder if need be, once its disk is there. */
  static Disk open(Config config, MountWatch mounts) throws IOException {
    RecordSettings settings = config.record();
    Path folder = requireNonNull(settings.folder());
    mounts.requireMounted(folder, settings.removable());
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IOException("it is not a folder");
    }
    Files.createDirectories(folder);
    return new FolderDisk(folder, settings, config.name());
  }

  private @Nullable Object identity() throws IOException {
    return Files.readAttributes(folder, BasicFileAttributes.class).fileKey();
  }

  @Override
  public Space check() throws IOException {
    if (Files.notExists(folder) || !Objects.equals(identity, identity())) {
      throw new IOException("its disk has been unmounted, or the folder moved or deleted");
    }
    long freeBytes = store.getUsableSpace() - reserveBytes;
    if (freeBytes < 0 && whenFull == WhenFull.STOP) {
      throw new IOException(
          "the system's own disk is full, but for the last "
              + MemoryRoom.mib(reserveBytes)
              + ", which the box leaves free");
    }
    long usedBytes = writer.usedBytes();
    return new Space(usedBytes, Math.max(0, Math.min(freeBytes, maxBytes - usedBytes)));
  }

  @Override
  public void write(long epochNanos, long source, long destination, byte[] data, int at, int length)
      throws IOException {
    writer.write(epochNanos, source, destination, data, at, length);
  }

  @Override
  public void mark(long epochNanos, String text) throws IOException {
    writer.mark(epochNanos, text);
  }

  @Override
  public void lost(long epochNanos, long datagrams, String why) throws IOException {
    writer.lost(epochNanos, datagrams, why);
  }

  @Override
  public void sync() throws IOException {
    writer.sync();
  }

  @Override
  public long datagramsSaved() {
    return writer.datagramsSaved();
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
