package dev.reckoner.world;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.Mistake;
import dev.reckoner.dis.Pdu;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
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
    private Defect defect = Defect.VERSION;
    private @Nullable Mistake mistake;
    private long atNanos;
    private long source;
    int stamp;

    public long key() {
      return key;
    }

    public Fate fate() {
      return fate;
    }

    /** Why its state was refused, if its fate is to be malformed. */
    public String defect() {
      return defect.explainedBy(mistake);
    }

    public long atNanos() {
      return atNanos;
    }

    public long source() {
      return source;
    }

    /** As in a PDU. Not to be changed. */
    public byte[] markingBytes() {
      return marking;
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

  public @Nullable Entry find(long key) {
    return byKey.get(key);
  }

  /** Notes the fate of the entity that a state PDU names; at least its ID must be there. */
  void note(Fate fate, Arrival state) {
    note(entryFor(state.key()), fate, state);
  }

  /** The same for a bad state, whose key may not be what its bytes say. */
  void noteMalformed(long key, Defect defect, @Nullable Mistake mistake, Arrival state) {
    Entry entry = entryFor(key);
    entry.defect = defect;
    entry.mistake = mistake;
    note(entry, Fate.MALFORMED, state);
  }

  private static void note(Entry entry, Fate fate, Arrival state) {
    entry.fate = fate;
    entry.atNanos = state.nowNanos;
    entry.source = state.source;
    entry.stamp = Pdu.timestamp(state.data, state.at);
    if (state.type() == Pdu.ENTITY_STATE && state.length >= EntityStatePdu.CAPABILITIES) {
      System.arraycopy(
          state.data, state.at + EntityStatePdu.MARKING, entry.marking, 0, Marking.BYTES);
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
    }
    entry.key = key;
    byKey.put(key, entry);
    return entry;
  }
}
