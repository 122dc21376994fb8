package dev.reckoner.world;

import dev.reckoner.collections.Deadlines;
import dev.reckoner.collections.Slab;
import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Marking;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

/** The entities, by key and by slot. {@link Entity} is a view of one. */
public final class EntityTable {
  final Slab slab;
  final Deadlines deadlines;
  final RecordStore records;
  final Int2ObjectHashMap<Rivalry> rivalries = new Int2ObjectHashMap<>();
  final Kinematics scratch = new Kinematics();
  private final SlotIndex index;
  private final int[] fetched = new int[DatagramBatch.MAX_DATAGRAMS];
  private final int[] markingHashes;
  private final @Nullable Motion[] keptMotions;

  /** Kept only so that the JIT cannot drop the reads that make it. */
  @SuppressWarnings("UnusedVariable")
  private long fetchedSum;

  EntityTable(int capacity) {
    index = new SlotIndex(capacity);
    slab = new Slab(capacity, Entity.BYTES);
    deadlines = new Deadlines(capacity);
    records = new RecordStore(capacity);
    markingHashes = new int[capacity];
    keptMotions = new Motion[capacity];
  }

  public int capacity() {
    return index.capacity();
  }

  public int size() {
    return index.size();
  }

  /** Every slot in use is below this. */
  public int slotLimit() {
    return index.slotLimit();
  }

  public boolean isLive(int slot) {
    return deadlines.get(slot) != Nanos.NEVER;
  }

  /** The entity's slot, or {@link SlotIndex#NONE}. */
  public int slotOf(long key) {
    return index.find(key);
  }

  /** A view for the caller to keep, and to move from slot to slot. */
  public Entity newView() {
    return new Entity(this);
  }

  /** A new view of the entity with this key, or null. */
  public @Nullable Entity find(long key) {
    int slot = slotOf(key);
    return slot == SlotIndex.NONE ? null : newView().moveTo(slot);
  }

  /** The entities that have this ID, one from each exercise. */
  public Stream<Entity> withId(long id) {
    return IntStream.range(0, 256)
        .mapToObj(exercise -> find(EntityKey.inExercise(exercise, id)))
        .filter(Objects::nonNull);
  }

  /**
   * The entities whose marking has this {@link Marking#hash}, and those that two sources have sent.
   */
  public Stream<Entity> perhapsMarked(int hash) {
    IntHashSet slots = new IntHashSet();
    slots.addAll(rivalries.keySet());
    for (int slot = 0; slot < slotLimit(); slot++) {
      if (markingHashes[slot] == hash && isLive(slot)) {
        slots.add(slot);
      }
    }
    return slots.stream().sorted().map(slot -> newView().moveTo(slot));
  }

  /**
   * Reads the record of the entity that each datagram names. Java has no prefetch instruction, but
   * in a loop as tight as this the processor waits for many records at once instead of one by one.
   */
  public void fetchAhead(DatagramBatch batch) {
    int known = 0;
    for (int i = 0; i < batch.size(); i++) {
      if (batch.length(i) >= EntityStateUpdatePdu.BYTES) {
        int slot = slotOf(EntityStatePdu.key(batch.data(), batch.offset(i)));
        fetched[known] = slot;
        known += ~slot >>> 31;
      }
    }
    long sum = 0;
    for (int i = 0; i < known; i++) {
      sum += touch(fetched[i]) + deadlines.get(fetched[i]);
    }
    fetchedSum = sum;
  }

  /** The same for these slots. */
  public void fetchAhead(IntArrayList slots) {
    long sum = 0;
    for (int i = 0; i < slots.size(); i++) {
      sum += touch(slots.getInt(i));
    }
    fetchedSum = sum;
  }

  private int touch(int slot) {
    byte[] page = slab.page(slot);
    int at = slab.offset(slot);
    return page[at]
        + page[at + 64]
        + page[at + 128]
        + page[at + Entity.JUMP]
        + records.of(slot).length;
  }

  Motion keptMotion(int slot) {
    Motion motion = keptMotions[slot];
    if (motion == null) {
      motion = new Motion();
      keptMotions[slot] = motion;
    }
    return motion;
  }

  /** Returns the slot, whose record is blank; {@link SlotIndex#NONE} if the table is full. */
  int add(long key) {
    int slot = index.add(key);
    if (slot != SlotIndex.NONE) {
      slab.reserve(slot);
      int at = slab.offset(slot);
      Arrays.fill(slab.page(slot), at + EntityStatePdu.BYTES, at + Entity.BYTES, (byte) 0);
    }
    return slot;
  }

  void remove(Entity entity) {
    index.remove(entity.key());
    deadlines.set(entity.slot(), Nanos.NEVER);
    records.release(entity.slot());
    rivalries.remove(entity.slot());
  }

  /** Keeps an Entity State, and returns how many of its records there was no space for. */
  int store(Entity entity, byte[] data, int at) {
    System.arraycopy(data, at, entity.page, entity.at, EntityStatePdu.BYTES);
    entity.set(Entity.DERIVED, false);
    int count = EntityStatePdu.recordCount(data, at);
    if (count == 0) {
      return 0;
    }
    int kept = records.store(entity.slot(), data, at + EntityStatePdu.BYTES, count);
    entity.page[entity.at + EntityStatePdu.RECORD_COUNT] = (byte) kept;
    return count - kept;
  }

  void noteMarking(Entity entity) {
    markingHashes[entity.slot()] = Marking.hash(entity.page, entity.at + EntityStatePdu.MARKING);
  }
}
