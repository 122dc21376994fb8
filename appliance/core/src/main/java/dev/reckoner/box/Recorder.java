package dev.reckoner.box;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.DatagramStream;

/** The latest datagrams, and the latest rejected ones for longer, in fixed space. */
public final class Recorder {
  /** The share of the space that is kept for rejected datagrams. */
  private static final int REJECTED_SHARE = 8;

  private final boolean enabled;
  private final RecordQueue recent;
  private final RecordQueue rejected;

  Recorder(int bytes) {
    enabled = bytes > 0;
    recent = RecordQueue.ofFixedSize(bytes - bytes / REJECTED_SHARE);
    rejected = new RecordQueue(bytes / REJECTED_SHARE);
  }

  void record(byte[] data, int at, int length, long source, boolean wasRejected, long nowNanos) {
    RecordQueue queue = wasRejected ? rejected : recent;
    while (enabled && !queue.offer(nowNanos, source, data, at, length) && !queue.isEmpty()) {
      queue.remove();
    }
  }

  /** A copy in time order, on the box's timeline, that any thread may read. */
  public DatagramStream snapshot(boolean rejectedOnly) {
    return new Merged(rejectedOnly ? new RecordQueue(0) : recent.copy(), rejected.copy());
  }

  private static final class Merged implements DatagramStream {
    private final RecordQueue first;
    private final RecordQueue second;
    private RecordQueue current;
    private boolean started;

    Merged(RecordQueue first, RecordQueue second) {
      this.first = first;
      this.second = second;
      current = first;
    }

    @Override
    public boolean next() {
      if (started && !current.isEmpty()) {
        current.remove();
      }
      started = true;
      current =
          second.isEmpty() || (!first.isEmpty() && first.time() <= second.time()) ? first : second;
      return !current.isEmpty();
    }

    @Override
    public long timeNanos() {
      return current.time();
    }

    @Override
    public byte[] data() {
      return current.data();
    }

    @Override
    public int offset() {
      return current.offset();
    }

    @Override
    public int length() {
      return current.length();
    }

    @Override
    public long source() {
      return current.tag();
    }
  }
}
