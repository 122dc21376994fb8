package dev.reckoner.framefeed;

import static dev.reckoner.frame.FrameFormat.HEADER_BYTES;
import static dev.reckoner.frame.FrameFormat.RUN_HEADER_BYTES;

import dev.reckoner.frame.FrameFormat;
import dev.reckoner.poses.Records;
import java.nio.ByteBuffer;

/** Appends the records of one frame to its buffer, and gives those of version 2 their runs. */
final class FrameWriter {
  private static final int NO_RUN = 0;

  private ByteBuffer out = ByteBuffer.allocate(0);
  private int end;
  private int runAt = NO_RUN;

  /**
   * The most that runs add to so many records: a header and padding for each batch of each shape.
   */
  static int mostRunBytes(int records) {
    return (records / 64 + 32) * (RUN_HEADER_BYTES + Integer.BYTES);
  }

  /** Starts a frame, leaving room for the header and for this much after it. */
  void begin(ByteBuffer buffer, int reservedBytes) {
    out = buffer;
    end = HEADER_BYTES + reservedBytes;
  }

  ByteBuffer buffer() {
    return out;
  }

  /** The length so far. */
  int end() {
    return end;
  }

  /** Returns the offset of the next so many bytes, which the caller writes. */
  int add(int bytes) {
    end += bytes;
    return end - bytes;
  }

  void add(Records records, int from, int to) {
    end = records.copyTo(out, end, from, to);
  }

  /**
   * Counts records that are about to be added to a run, and starts the run if the last will not do.
   *
   * @param shape the first four bytes of the run's header, of which the first is its kind
   */
  void extendRun(int shape, int recordBytes, int records) {
    if (runAt == NO_RUN
        || out.getInt(runAt) != shape
        || count() + records > FrameFormat.MAX_RUN_COUNT) {
      endRuns();
      runAt = add(RUN_HEADER_BYTES);
      out.putInt(runAt, shape).putInt(runAt + FrameFormat.RUN_RECORD_BYTES, recordBytes);
    }
    out.putChar(runAt + FrameFormat.RUN_COUNT, (char) (count() + records));
  }

  /** Adds one record to a run of this kind, and returns the offset at which to write it. */
  int addToRun(int kind, int recordBytes) {
    extendRun(kind, recordBytes, 1);
    return add(recordBytes);
  }

  private int count() {
    return out.getChar(runAt + FrameFormat.RUN_COUNT);
  }

  void endRuns() {
    if (end % Long.BYTES != 0) {
      out.putInt(add(Integer.BYTES), 0);
    }
    runAt = NO_RUN;
  }

  void padTo(int length) {
    while (end < length) {
      out.putLong(add(Long.BYTES), 0);
    }
  }
}
