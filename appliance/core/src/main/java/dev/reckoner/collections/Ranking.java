package dev.reckoner.collections;

import java.util.Arrays;
import org.agrona.collections.Hashing;

/** Slots with scores, from which the lowest few are picked in linear time. */
public final class Ranking {
  private long[] entries = new long[64];
  private int size;

  public void clear() {
    size = 0;
  }

  /** The score must not be negative, so that its bits sort as it does. */
  public void add(float score, int slot) {
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * size);
    }
    entries[size++] = (long) Float.floatToRawIntBits(score) << 32 | slot;
  }

  public int size() {
    return size;
  }

  public int slot(int position) {
    return (int) entries[position];
  }

  public float score(int position) {
    return Float.intBitsToFloat((int) (entries[position] >>> 32));
  }

  /** Among the first {@code within}, moves the {@code count} lowest to the front, in no order. */
  public void splitLowest(int count, int within) {
    int low = 0;
    int high = within - 1;
    while (count > low && count <= high) {
      // A scattered pivot keeps ordered input from costing the square.
      long pivot = entries[low + Math.floorMod(Hashing.hash(entries[low] + high), high - low + 1)];
      int below = low;
      for (int i = low; i <= high; i++) {
        long entry = entries[i];
        entries[i] = entries[below];
        entries[below] = entry;
        below += (int) ((entry - pivot) >>> 63);
      }
      if (below == low) {
        // The pivot was the least; set it aside so that the range shrinks.
        int at = low;
        while (entries[at] != pivot) {
          at++;
        }
        entries[at] = entries[low];
        entries[low++] = pivot;
      } else if (count < below) {
        high = below - 1;
      } else {
        low = below;
      }
    }
  }

  /** Keeps only the {@code count} highest, for {@link #removeHighest} to take in order. */
  public void keepHighest(int count) {
    int dropped = Math.max(0, size - count);
    splitLowest(dropped, size);
    size -= dropped;
    System.arraycopy(entries, dropped, entries, 0, size);
    Arrays.sort(entries, 0, size);
  }

  public int highestSlot() {
    return slot(size - 1);
  }

  public void removeHighest() {
    size--;
  }
}
