package dev.reckoner.collections;

import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * Arrays of one byte for each slot, which hosts borrow. A host that left its own behind would fill
 * the old generation with table-sized garbage, one connection at a time.
 */
public final class SlotBytes {
  private final ArrayDeque<byte[]> spare = new ArrayDeque<>();
  private final int length;

  public SlotBytes(int slots) {
    // A reader may look at eight slots at once.
    length = slots + Long.BYTES;
  }

  /** An array of zeros. */
  public byte[] borrow() {
    return spare.isEmpty() ? new byte[length] : spare.pop();
  }

  public void giveBack(byte[] bytes) {
    Arrays.fill(bytes, (byte) 0);
    spare.push(bytes);
  }

  public void dropSpares() {
    spare.clear();
  }
}
