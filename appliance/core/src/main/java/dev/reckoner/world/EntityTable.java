package dev.reckoner.world;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import java.util.function.Consumer;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Entities by key and by slot, with the time at which each expires. */
public final class EntityTable {
  /** Space for variable records over all entities: two million of them. */
  private static final int MAX_RECORD_BYTES = 32 << 20;

  private final Long2ObjectHashMap<Entity> byKey = new Long2ObjectHashMap<>(1024, 0.3f);
  private final IntArrayList freeSlots = new IntArrayList();
  private final Entity[] entities;

  // Beside the entities, so that a pass over one of these does not fetch the rest.
  private final Motion[] motions;
  private final long[] deadlineNanos;

  /** Kept only so that the JIT cannot drop the loads that make it. */
  @SuppressWarnings("UnusedVariable")
  private long touchedSum;

  private int slotLimit;
  private int recordBytes;

  /** No deadline is earlier than this; it may be too early once an entity has been heard again. */
  private long earliestDeadlineNanos = Nanos.NEVER;

  EntityTable(int capacity) {
    entities = new Entity[capacity];
    motions = new Motion[capacity];
    deadlineNanos = new long[capacity];
  }

  public int capacity() {
    return entities.length;
  }

  public int size() {
    return byKey.size();
  }

  /** Every slot in use is below this. */
  public int slotLimit() {
    return slotLimit;
  }

  public boolean isLive(int slot) {
    return entities[slot].key != EntityKey.NONE;
  }

  public Entity entity(int slot) {
    return entities[slot];
  }

  public Motion motion(int slot) {
    return motions[slot];
  }

  public @Nullable Entity find(long key) {
    return byKey.get(key);
  }

  /**
   * Finds the entity that each datagram names first, and brings it into the cache. Fetched one at a
   * time they cost more than all the rest of a PDU; in loops as tight as these, the processor
   * fetches many at once.
   */
  public void prefetch(DatagramBatch batch, @Nullable Entity[] found) {
    for (int i = 0; i < batch.size(); i++) {
      found[i] =
          batch.length(i) < EntityStateUpdatePdu.BYTES
              ? null
              : find(EntityStatePdu.key(batch.data(), batch.offset(i)));
    }
    long touched = 0;
    for (int i = 0; i < batch.size(); i++) {
      Entity entity = found[i];
      if (entity != null) {
        byte[] pdu = entity.pdu;
        touched +=
            entity.anchorNanos
                + pdu[0]
                + pdu[64]
                + pdu[EntityStatePdu.BYTES - 1]
                + entity.motion.touch()
                + deadlineNanos[entity.slot];
      }
    }
    touchedSum += touched;
  }

  /** Null if the table is full. */
  @Nullable Entity add(long key) {
    if (size() == capacity()) {
      return null;
    }
    if (freeSlots.isEmpty()) {
      entities[slotLimit] = new Entity(slotLimit);
      motions[slotLimit] = entities[slotLimit].motion;
      freeSlots.pushInt(slotLimit++);
    }
    Entity entity = entities[freeSlots.popInt()];
    entity.key = key;
    byKey.put(key, entity);
    return entity;
  }

  void remove(Entity entity) {
    byKey.remove(entity.key);
    entity.key = EntityKey.NONE;
    entity.rivalry = null;
    deadlineNanos[entity.slot] = Nanos.NEVER;
    freeSlots.pushInt(entity.slot);
    if (recordBytes > MAX_RECORD_BYTES / 2) {
      resize(entity, EntityStatePdu.BYTES);
      entity.partRates = null;
    }
  }

  /** Keeps an Entity State, and returns how many of its records there was no space for. */
  int store(Entity entity, byte[] data, int at) {
    int length = EntityStatePdu.length(data, at);
    if (length > entity.pdu.length
        && recordBytes + length - entity.pdu.length <= MAX_RECORD_BYTES) {
      resize(entity, length);
    }
    int kept = Math.min(length, entity.pdu.length);
    System.arraycopy(data, at, entity.pdu, 0, kept);
    entity.pdu[EntityStatePdu.RECORD_COUNT] =
        (byte) ((kept - EntityStatePdu.BYTES) / VariableRecord.BYTES);
    return (length - kept) / VariableRecord.BYTES;
  }

  private void resize(Entity entity, int length) {
    recordBytes += length - entity.pdu.length;
    entity.pdu = new byte[length];
  }

  void expireAt(Entity entity, long nanos) {
    deadlineNanos[entity.slot] = nanos;
    earliestDeadlineNanos = Math.min(earliestDeadlineNanos, nanos);
  }

  long deadlineNanos(Entity entity) {
    return deadlineNanos[entity.slot];
  }

  long earliestDeadlineNanos() {
    return earliestDeadlineNanos;
  }

  /** Visits each entity whose deadline has come. The visitor removes it or sets a new one. */
  void forEachExpired(long nowNanos, Consumer<Entity> visitor) {
    long earliest = Nanos.NEVER;
    for (int slot = 0; slot < slotLimit; slot++) {
      while (deadlineNanos[slot] <= nowNanos) {
        visitor.accept(entities[slot]);
      }
      earliest = Math.min(earliest, deadlineNanos[slot]);
    }
    earliestDeadlineNanos = earliest;
  }
}
