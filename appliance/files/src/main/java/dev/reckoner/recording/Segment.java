package dev.reckoner.recording;

import static dev.reckoner.recording.PcapRecords.FILE_HEADER_BYTES;
import static dev.reckoner.recording.PcapRecords.HEADER_BYTES;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One pcap file of a recording, as its first packet describes it.
 *
 * @param name what its writer called the file, which a copy or a look-alike is not called
 */
record Segment(Path file, String name, String box, long startEpochNanos) {
  static final int VERSION = 1;

  /**
   * A segment is never this long, so a place in a recording is a number and an offset in a long.
   */
  static final int MAX_BYTES = 1 << 30;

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

  /** The files that are named as segments are, in order. */
  static List<Path> filesIn(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path file : entries) {
        if (NAME.matcher(file.getFileName().toString()).matches()) {
          files.add(file);
        }
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    Collections.sort(files);
    return files;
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

  boolean hasItsName() {
    return file.getFileName().toString().equals(name);
  }

  int number() {
    return Integer.parseInt(name, PREFIX.length(), PREFIX.length() + 8, 10);
  }

  Path indexFile() {
    return file.resolveSibling(name.replace(SUFFIX, ".index"));
  }
}
