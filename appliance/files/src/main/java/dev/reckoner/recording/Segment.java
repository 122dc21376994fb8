package dev.reckoner.recording;

import static dev.reckoner.recording.PcapRecords.FILE_HEADER_BYTES;
import static dev.reckoner.recording.PcapRecords.HEADER_BYTES;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One pcap file of a recording, as its first packet describes it.
 *
 * @param name what its writer called the file, which a copy or a look-alike is not called
 */
record Segment(Path file, String name, String box, long startEpochNanos)
    implements Comparable<Segment> {
  static final int VERSION = 1;

  /** Wireshark opens this much in seconds, and FAT's limit of 4 GB is far off. */
  static final int MAX_BYTES = 1 << 27;

  private static final int MAX_NUMBER = 99_999_999;
  private static final String PREFIX = "reckoner-";
  private static final String SUFFIX = ".pcap";
  private static final Pattern NAME = Pattern.compile("reckoner-\\d{8}-\\d{8}T\\d{6}Z\\.pcap");
  private static final int MAX_HEAD_BYTES = 8192;

  /** A recording that this program is too old for. */
  static final class LaterVersionException extends IOException {
    private static final long serialVersionUID = 1;

    LaterVersionException(long version) {
      super(
          "recorded in version "
              + version
              + " of the format, and this Reckoner knows only version "
              + VERSION
              + "; upgrade Reckoner");
    }
  }

  static Segment named(Path folder, int number, String box, long epochNanos) throws IOException {
    if (number > MAX_NUMBER) {
      throw new IOException("the folder's segment numbers are used up; record into a new folder");
    }
    // FAT allows no colon in a name.
    String time = Instant.ofEpochSecond(0, epochNanos).toString().replaceAll("[-:]|\\.\\d+", "");
    String name = String.format(Locale.ROOT, "%s%08d-%s%s", PREFIX, number, time, SUFFIX);
    return new Segment(folder.resolve(name), name, box, epochNanos);
  }

  /** The folder's segments, oldest first. The consumer gets files that only look like one. */
  static List<Segment> allIn(Path folder, Consumer<Path> lookAlikes) throws IOException {
    List<Segment> segments = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        if (NAME.matcher(name).matches()) {
          Segment segment = readIfAble(file);
          if (segment != null && segment.name.equals(name)) {
            segments.add(segment);
          } else {
            lookAlikes.accept(file);
          }
        }
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    Collections.sort(segments);
    return segments;
  }

  private static @Nullable Segment readIfAble(Path file) throws IOException {
    try {
      return read(file);
    } catch (FileSystemException deletedOrPrivate) {
      return null;
    }
  }

  /** The segment that this file is, or null if it does not start as one. */
  static @Nullable Segment read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return null;
    }
    byte[] head;
    try (InputStream in = Files.newInputStream(file)) {
      head = in.readNBytes(MAX_HEAD_BYTES);
    }
    int at = FILE_HEADER_BYTES;
    boolean remarks =
        head.length >= at + HEADER_BYTES
            && Arrays.equals(head, 0, at, PcapRecords.fileHeader(), 0, at)
            && PcapRecords.isSound(head, at)
            && PcapRecords.isRemark(head, at)
            && PcapRecords.recordBytes(head, at) <= head.length - at;
    Remark first = remarks ? Remark.read(head, at) : null;
    if (first == null || !first.kind().equals(Remark.FORMAT)) {
      return null;
    }
    if (first.number() > VERSION) {
      throw new LaterVersionException(first.number());
    }
    String[] words = first.text().split(" ", 2);
    return words.length == 2 && NAME.matcher(words[0]).matches()
        ? new Segment(file, words[0], words[1], first.epochNanos())
        : null;
  }

  /** The first packet. */
  Remark heading() {
    return new Remark(startEpochNanos, Remark.FORMAT, VERSION, name + " " + box);
  }

  /** Numbers start again in a folder that has been emptied, so times come first. */
  @Override
  public int compareTo(Segment other) {
    int order = Long.compare(startEpochNanos, other.startEpochNanos);
    return order == 0 ? name.compareTo(other.name) : order;
  }

  int number() {
    return Integer.parseInt(name, PREFIX.length(), PREFIX.length() + 8, 10);
  }

  Path indexFile() {
    return file.resolveSibling(name.replace(SUFFIX, ".index"));
  }
}
