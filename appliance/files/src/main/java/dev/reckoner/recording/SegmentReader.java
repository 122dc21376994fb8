package dev.reckoner.recording;

import static dev.reckoner.recording.PcapRecords.HEADER_BYTES;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.jspecify.annotations.Nullable;

/** Steps through the sound records of a segment, and over whatever else lies between them. */
final class SegmentReader implements Closeable {
  private static final int READ_BYTES = 1 << 16;

  /** A record that is picked out is read with little more, since the next may be far off. */
  private static final int PICK_BYTES = 2048;

  final byte[] data = new byte[READ_BYTES + PcapRecords.MAX_BYTES];

  // The current record.
  int at;
  int bytes;
  long epochNanos;

  private final RandomAccessFile file;
  private final long startEpochNanos;

  /** Where in the file {@link #data} starts. */
  private int windowOffset;

  private int windowBytes;
  private int nextOffset = PcapRecords.FILE_HEADER_BYTES;
  private int soundUntil = nextOffset;
  private int skippedBytes;

  SegmentReader(Segment segment) throws IOException {
    file = new RandomAccessFile(segment.file().toFile(), "r");
    epochNanos = startEpochNanos = segment.startEpochNanos();
  }

  /** Has {@link #next} go on after the record at this offset, or from the start if it is 0. */
  void moveAfter(int offset) throws IOException {
    epochNanos = startEpochNanos;
    int start = Math.max(offset, PcapRecords.FILE_HEADER_BYTES);
    nextOffset = soundUntil = offset > 0 && pick(offset) ? offset + bytes : start;
  }

  /** Steps to the next record; false at the end. */
  boolean next() throws IOException {
    for (; has(nextOffset, HEADER_BYTES, READ_BYTES); nextOffset++) {
      if (PcapRecords.isSound(data, nextOffset - windowOffset)) {
        if (!takeWhole(nextOffset, READ_BYTES)) {
          return false;
        }
        // After a power cut, a file can end in what a deleted segment left on the disk.
        if (PcapRecords.epochNanos(data, at) >= epochNanos) {
          epochNanos = PcapRecords.epochNanos(data, at);
          skippedBytes += nextOffset - soundUntil;
          nextOffset = soundUntil = nextOffset + bytes;
          return true;
        }
      }
    }
    return false;
  }

  /** Makes the record at this offset the current one; false if none is there. */
  boolean pick(int offset) throws IOException {
    boolean found =
        has(offset, HEADER_BYTES, PICK_BYTES)
            && PcapRecords.isSound(data, offset - windowOffset)
            && takeWhole(offset, PICK_BYTES);
    if (found) {
      epochNanos = PcapRecords.epochNanos(data, at);
    }
    return found;
  }

  private boolean takeWhole(int offset, int readBytes) throws IOException {
    bytes = PcapRecords.recordBytes(data, offset - windowOffset);
    boolean whole = has(offset, bytes, readBytes);
    at = offset - windowOffset;
    return whole;
  }

  private boolean has(int offset, int wanted, int readBytes) throws IOException {
    if (offset < 0 || offset >= Segment.MAX_BYTES) {
      return false;
    }
    if (offset >= windowOffset && offset - windowOffset + wanted <= windowBytes) {
      return true;
    }
    file.seek(offset);
    windowOffset = offset;
    windowBytes = 0;
    while (windowBytes < wanted) {
      int count = file.read(data, windowBytes, Math.max(wanted - windowBytes, readBytes));
      if (count < 0) {
        return false;
      }
      windowBytes += count;
    }
    return true;
  }

  /** Where the current record starts in the file. */
  int offset() {
    return windowOffset + at;
  }

  /** The current record as a remark, or null if it is a datagram. */
  @Nullable Remark remark() {
    return PcapRecords.isRemark(data, at) ? Remark.read(data, at) : null;
  }

  /** Where the last record that {@link #next} found ends. */
  int soundUntil() {
    return soundUntil;
  }

  /** The damage that {@link #next} has passed over between sound records. */
  int skippedBytes() {
    return skippedBytes;
  }

  /** Once {@link #next} has ended, whether it saw anything after the last sound record. */
  boolean endsTorn() {
    return windowOffset + windowBytes > soundUntil;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
