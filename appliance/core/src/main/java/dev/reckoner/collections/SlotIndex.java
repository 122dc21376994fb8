package dev.reckoner.collections;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.Long2LongHashMap;

/** Gives each key a slot: a small number that is used again once the key has gone. */
public final class SlotIndex {
  public static final int NONE = -1;

  /** Key and slot share a cache line, so finding one costs a single miss. */
  private final Long2LongHashMap slotsByKey = new Long2LongHashMap(1024, 0.5f, NONE);

  private final IntArrayList freeSlots = new IntArrayList();
  private final int capacity;
  private int slotLimit;

  public SlotIndex(int capacity) {
    this.capacity = capacity;
  }

  public int capacity() {
    return capacity;
  }

  public int size() {
    return slotsByKey.size();
  }

  /** Every slot in use is below this. It never falls. */
  public int slotLimit() {
    return slotLimit;
  }

  /** The key's slot, or {@link #NONE}. */
  public int find(long key) {
    return (int) slotsByKey.get(key);
  }

  /** The slot for a key that has none; {@link #NONE} if all are taken. */
  public int add(long key) {
    if (size() == capacity) {
      return NONE;
    }
    int slot = freeSlots.isEmpty() ? slotLimit++ : freeSlots.popInt();
    slotsByKey.put(key, slot);
    return slot;
  }

  public void remove(long key) {
    freeSlots.pushInt((int) slotsByKey.remove(key));
  }
}
