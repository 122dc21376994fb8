package dev.reckoner.recording;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;

/** The two files that are being written: a new segment and its index. */
final class OpenSegment {
  /** A write that fails with less than this free has failed for want of space. */
  private static final int FULL_DISK_BYTES = 1 << 20;

  final Segment segment;
  private final Allowance allowance;
  private final UncachedFile records;
  private final FileChannel index;
  private long indexBytes;
  private long savedBytes;

  OpenSegment(Segment segment, Allowance allowance, ByteBuffer stage) throws IOException {
    this.segment = segment;
    this.allowance = allowance;
    records = new UncachedFile(segment.file(), stage);
    try {
      index = FileChannel.open(segment.indexFile(), CREATE_NEW, WRITE);
    } catch (IOException e) {
      records.close();
      Files.delete(segment.file());
      throw e;
    }
  }

  void writeRecords(ByteBuffer bytes) throws IOException {
    retryWhileRoomIsMade(() -> records.append(bytes));
  }

  void writeIndex(ByteBuffer bytes) throws IOException {
    // An entry must not get ahead of the records that it points to.
    retryWhileRoomIsMade(records::flush);
    while (bytes.hasRemaining()) {
      retryWhileRoomIsMade(() -> indexBytes += index.write(bytes));
    }
  }

  private void retryWhileRoomIsMade(IORunnable write) throws IOException {
    while (true) {
      try {
        write.run();
        return;
      } catch (IOException e) {
        if (!allowance.relieveDisk(FULL_DISK_BYTES)) {
          throw e;
        }
      }
    }
  }

  long writtenBytes() {
    return records.length() + indexBytes;
  }

  /** Returns once the records would survive a power cut. The index can be rebuilt. */
  void save() throws IOException {
    retryWhileRoomIsMade(records::flush);
    records.force();
    if (!Files.exists(segment.file(), NOFOLLOW_LINKS)) {
      throw new IOException("the segment that was being written has been deleted or moved");
    }
    if (savedBytes == 0) {
      saveNames(segment.file().toAbsolutePath().resolveSibling("."));
    }
    savedBytes = records.length();
  }

  private static void saveNames(Path folder) {
    try (FileChannel names = FileChannel.open(folder, READ)) {
      names.force(true);
    } catch (IOException unsupported) {
      // Some file systems save a name with its file, and have no other way.
    }
  }

  void close() throws IOException {
    try (records;
        index) {
      index.force(false);
    }
  }

  /** After a failure, leaves just what was saved, so that all the rest can be counted as lost. */
  void abandon() {
    try {
      if (savedBytes > 0) {
        records.truncate(savedBytes);
      } else if (Files.exists(segment.file(), NOFOLLOW_LINKS)) {
        Files.deleteIfExists(segment.indexFile());
        Files.delete(segment.file());
      }
    } catch (IOException diskGone) {
      // The next writer mends the segment's end.
    }
    IOUtils.closeQuietly(records, index);
  }
}
