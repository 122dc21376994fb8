package dev.reckoner.net;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.math.Nanos;
import java.util.Arrays;
import org.agrona.collections.Long2LongHashMap;

/**
 * Knows a datagram that has already come by another way, by its content. One that comes three times
 * by one way and twice by another counts three times, since a sender may well repeat itself.
 */
public final class Copies {
  /** Longer than one socket's datagrams wait behind another's, and shorter than any heartbeat. */
  private static final long KEPT_NANOS = Nanos.SECOND / 2;

  private static final long NONE = -1;

  private final int ways;
  private final Long2LongHashMap slotsByHash = new Long2LongHashMap(NONE);
  private final long[] hashes;
  private final long[] countedAtNanos;

  /** For each slot and way, how many of those counted have not yet come by that way. */
  private final int[] owed;

  private int nextSlot;

  /** Remembers the last {@code most} different datagrams. */
  public Copies(int ways, int most) {
    this.ways = ways;
    hashes = new long[most];
    countedAtNanos = new long[most];
    owed = new int[most * ways];
  }

  /** Whether the datagram that has just been added to a batch has come by another way before. */
  public boolean isLastACopy(DatagramBatch batch, int way, long nowNanos) {
    int last = batch.size() - 1;
    int slot = slotOf(batch.data(), batch.offset(last), batch.length(last), nowNanos);
    if (owed[slot * ways + way] > 0) {
      owed[slot * ways + way]--;
      return true;
    }
    count(slot, way, nowNanos);
    return false;
  }

  /** Takes note of a datagram that is no copy, and may come again by the other ways. */
  void expect(byte[] data, int at, int length, int way, long nowNanos) {
    count(slotOf(data, at, length, nowNanos), way, nowNanos);
  }

  private void count(int slot, int way, long nowNanos) {
    countedAtNanos[slot] = nowNanos;
    for (int other = 0; other < ways; other++) {
      owed[slot * ways + other] += other == way ? 0 : 1;
    }
  }

  private int slotOf(byte[] data, int at, int length, long nowNanos) {
    long hash = length < Long.BYTES ? length : Bytes.hash(data, at, length);
    // The map cannot hold the key that it uses for none.
    hash = hash == NONE ? 0 : hash;
    int slot = (int) slotsByHash.get(hash);
    if (slot == NONE) {
      slot = nextSlot;
      nextSlot = (slot + 1) % hashes.length;
      if (slotsByHash.size() == hashes.length) {
        slotsByHash.remove(hashes[slot]);
      }
      slotsByHash.put(hash, slot);
      hashes[slot] = hash;
    } else if (nowNanos - countedAtNanos[slot] <= KEPT_NANOS) {
      return slot;
    }
    Arrays.fill(owed, slot * ways, (slot + 1) * ways, 0);
    return slot;
  }
}
