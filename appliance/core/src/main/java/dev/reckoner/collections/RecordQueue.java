package dev.reckoner.collections;

import dev.reckoner.dis.Bytes;

/** A first-in, first-out queue of byte strings, each with two longs, in one bounded ring. */
public final class RecordQueue {
  /** Looks at one record. */
  @FunctionalInterface
  public interface Visitor {
    void visit(byte[] data, int at, int length);
  }

  /** Says whether a record is to be taken out. */
  @FunctionalInterface
  public interface Picker {
    boolean pick(long time, long tag, byte[] data, int at, int length);
  }

  /** Set in the length of a record that has been taken out from behind the oldest. */
  private static final int GONE = Integer.MIN_VALUE;

  private static final int HEADER_BYTES = 20;
  private static final int FIRST_BYTES = 4096;

  private final int maxBytes;
  private byte[] ring;
  private int head;
  private int tail;

  /** Where the older records end while the newer ones have wrapped to the start; otherwise 0. */
  private int wrapAt;

  private int size;

  /** The ring grows as needed, up to {@code maxBytes}. */
  public RecordQueue(int maxBytes) {
    this.maxBytes = maxBytes;
    ring = new byte[Math.min(FIRST_BYTES, maxBytes)];
  }

  /** Copies the bytes in; false if there is no room. */
  public boolean offer(long time, long tag, byte[] data, int at, int length) {
    int needed = HEADER_BYTES + length;
    while (needed > (wrapAt == 0 ? ring.length : head) - tail) {
      if (wrapAt == 0 && needed <= head) {
        wrapAt = tail;
        tail = 0;
      } else if (ring.length < maxBytes) {
        grow();
      } else {
        return false;
      }
    }
    Bytes.putI32(ring, tail, length);
    Bytes.putI64(ring, tail + 4, time);
    Bytes.putI64(ring, tail + 12, tag);
    System.arraycopy(data, at, ring, tail + HEADER_BYTES, length);
    tail += needed;
    size++;
    return true;
  }

  private void grow() {
    byte[] larger = new byte[Math.min(2 * ring.length, maxBytes)];
    int older = (wrapAt == 0 ? tail : wrapAt) - head;
    int newer = wrapAt == 0 ? 0 : tail;
    System.arraycopy(ring, head, larger, 0, older);
    System.arraycopy(ring, 0, larger, older, newer);
    ring = larger;
    head = 0;
    tail = older + newer;
    wrapAt = 0;
  }

  /** Drops the oldest record. */
  public void remove() {
    if (--size == 0) {
      head = tail = wrapAt = 0;
      return;
    }
    do {
      head = after(head);
      wrapAt = head == 0 ? 0 : wrapAt;
    } while (length() < 0);
  }

  private int after(int at) {
    int next = at + HEADER_BYTES + (Bytes.i32(ring, at) & ~GONE);
    return next == wrapAt ? 0 : next;
  }

  /** Shows every record, the oldest first. */
  public void forEach(Visitor visitor) {
    for (int left = size, at = head; left > 0; at = after(at)) {
      int length = Bytes.i32(ring, at);
      if (length >= 0) {
        left--;
        visitor.visit(ring, at + HEADER_BYTES, length);
      }
    }
  }

  /**
   * Drops those that are picked, looking from the oldest up to the first with at least this tag.
   */
  public void removeIf(long tagLimit, Picker picker) {
    for (int left = size, at = head; left > 0 && Bytes.i64(ring, at + 12) < tagLimit; ) {
      int length = Bytes.i32(ring, at);
      int next = after(at);
      left -= length >= 0 ? 1 : 0;
      if (length >= 0
          && picker.pick(
              Bytes.i64(ring, at + 4), Bytes.i64(ring, at + 12), ring, at + HEADER_BYTES, length)) {
        if (at == head) {
          remove();
          next = head;
        } else {
          Bytes.putI32(ring, at, length | GONE);
          size--;
        }
      }
      at = next;
    }
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  /** The array that holds the oldest record, which the remaining methods describe. */
  public byte[] data() {
    return ring;
  }

  public int offset() {
    return head + HEADER_BYTES;
  }

  public int length() {
    return Bytes.i32(ring, head);
  }

  public long time() {
    return Bytes.i64(ring, head + 4);
  }

  public long tag() {
    return Bytes.i64(ring, head + 12);
  }
}
