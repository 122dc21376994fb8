package dev.reckoner.world;

import dev.reckoner.dis.EntityKey;
import java.util.Arrays;
import org.agrona.collections.Hashing;
import org.jspecify.annotations.Nullable;

/**
 * Rows of the scorecard for senders that have no place in the {@link SenderTable}: those of an
 * excluded exercise, those whose PDUs name no sender, and those that found the table full.
 *
 * <p>Each key belongs to one set of eight rows. In a full set a newcomer takes the lightest row and
 * inherits its weight, so a sender of over an eighth of its set's PDUs is never turned out.
 */
final class GuestSenders {
  static final int ROWS = 1024;
  private static final int ROWS_IN_SET = 8;

  private final long[] keys = new long[ROWS];
  private final double[] weights = new double[ROWS];
  private final @Nullable Sender[] senders = new Sender[ROWS];

  GuestSenders() {
    Arrays.fill(keys, EntityKey.NONE);
  }

  /** The row of the sender with this key, which is given one if it has none. */
  Sender of(long key) {
    int row = find(key);
    Sender sender = senders[row];
    if (sender == null) {
      sender = new Sender(key, Sender.GUEST);
      senders[row] = sender;
    } else if (keys[row] != key) {
      sender.reuseFor(key);
    }
    keys[row] = key;
    weights[row]++;
    return sender;
  }

  /** The key's row; or if it has none, an empty row of its set, or else the lightest. */
  private int find(long key) {
    int first = Hashing.hash(key) & (ROWS - ROWS_IN_SET);
    int lightest = first;
    for (int row = first; row < first + ROWS_IN_SET; row++) {
      if (keys[row] == key) {
        return row;
      }
      lightest = weights[row] < weights[lightest] ? row : lightest;
    }
    return lightest;
  }

  @Nullable Sender at(int row) {
    return senders[row];
  }

  void remove(long key) {
    int row = find(key);
    if (keys[row] == key) {
      keys[row] = EntityKey.NONE;
      senders[row] = null;
      weights[row] = 0;
    }
  }

  void fade(double shareKept) {
    for (int row = 0; row < ROWS; row++) {
      weights[row] *= shareKept;
    }
  }
}
