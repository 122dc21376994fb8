package dev.reckoner.world;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.Pdu;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** What last became of IDs that are not in the table. It keeps the newest {@link #MAX_ENTRIES}. */
public final class History {
  public static final int MAX_ENTRIES = 32_768;

  /** Why an ID is not in the table. */
  public enum Fate {
    DEACTIVATED,
    TIMED_OUT,
    WRONG_EXERCISE,
    TABLE_FULL,
    UPDATE_ONLY,
    MALFORMED
  }

  /** The last news of one ID. Reused for another when it is the oldest. */
  public static final class Entry {
    private final byte[] marking = new byte[Marking.BYTES];
    private long key;
    private Fate fate = Fate.MALFORMED;
    private @Nullable Defect defect;
    private long atNanos;
    private long source;
    private int markingHash;
    int stamp;

    public long key() {
      return key;
    }

    public Fate fate() {
      return fate;
    }

    public @Nullable Defect defect() {
      return defect;
    }

    public long atNanos() {
      return atNanos;
    }

    public long source() {
      return source;
    }

    public String marking() {
      return Marking.text(marking, 0);
    }
  }

  private final Long2ObjectHashMap<Entry> byKey = new Long2ObjectHashMap<>();
  private final List<Entry> entries = new ArrayList<>();
  private int oldest;

  History() {}

  public List<Entry> entries() {
    return Collections.unmodifiableList(entries);
  }

  /** The news of this ID, one entry from each exercise. */
  public Stream<Entry> withId(long id) {
    return IntStream.range(0, 256)
        .mapToObj(exercise -> find(EntityKey.inExercise(exercise, id)))
        .filter(Objects::nonNull);
  }

  /** The entries whose marking has this {@link Marking#hash}. */
  public Stream<Entry> perhapsMarked(int hash) {
    return entries.stream().filter(entry -> entry.markingHash == hash);
  }

  public @Nullable Entry find(long key) {
    return byKey.get(key);
  }

  /** Notes the fate of the entity that a state PDU names; at least its ID must be there. */
  void note(Fate fate, @Nullable Defect defect, Arrival state) {
    Entry entry = entryFor(state.key());
    entry.fate = fate;
    entry.defect = defect;
    entry.atNanos = state.nowNanos;
    entry.source = state.source;
    entry.stamp = Pdu.timestamp(state.data, state.at);
    if (state.type() == Pdu.ENTITY_STATE && state.length >= EntityStatePdu.CAPABILITIES) {
      System.arraycopy(
          state.data, state.at + EntityStatePdu.MARKING, entry.marking, 0, Marking.BYTES);
      entry.markingHash = Marking.hash(entry.marking, 0);
    }
  }

  private Entry entryFor(long key) {
    Entry entry = byKey.get(key);
    if (entry != null) {
      return entry;
    }
    if (entries.size() < MAX_ENTRIES) {
      entry = new Entry();
      entries.add(entry);
    } else {
      entry = entries.get(oldest);
      oldest = (oldest + 1) % MAX_ENTRIES;
      byKey.remove(entry.key);
      Arrays.fill(entry.marking, (byte) 0);
      entry.markingHash = 0;
    }
    entry.key = key;
    byKey.put(key, entry);
    return entry;
  }
}
