package dev.reckoner.inspect;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.world.History;
import dev.reckoner.world.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.agrona.collections.Long2ObjectHashMap;

/** Counts the whole PDUs of a capture by type, and lists the entities that they describe. */
final class Census {
  /** Past this many IDs, the states of further ones are only counted. */
  static final int MAX_LISTED = 262_144;

  private static final class Seen {
    final long key;
    final long type;
    final int force;
    final String marking;
    final long firstNanos;
    long lastNanos;
    long states;

    Seen(byte[] data, int at, long nanos) {
      key = EntityStatePdu.key(data, at);
      type = EntityStatePdu.type(data, at);
      force = EntityStatePdu.force(data, at);
      marking = Marking.text(data, at + EntityStatePdu.MARKING);
      firstNanos = nanos;
    }
  }

  private final PduCursor cursor = new PduCursor();
  private final long[] pdusByType = new long[256];
  private final Long2ObjectHashMap<Seen> entities = new Long2ObjectHashMap<>();
  private long unlistedStates;
  private long lastNanos;

  void count(DatagramStream datagram) {
    byte[] data = datagram.data();
    lastNanos = datagram.timeNanos();
    for (cursor.reset(data, datagram.offset(), datagram.length()); cursor.next(); ) {
      if (cursor.defect() == null) {
        int type = Pdu.type(data, cursor.at());
        pdusByType[type]++;
        if (Pdu.isEntityState(type)) {
          countState(data, cursor.at(), type);
        }
      }
    }
  }

  private void countState(byte[] data, int at, int type) {
    Seen seen = entities.get(EntityStatePdu.key(data, at));
    if (seen == null) {
      if (type != Pdu.ENTITY_STATE || entities.size() == MAX_LISTED) {
        unlistedStates++;
        return;
      }
      seen = new Seen(data, at, lastNanos);
      entities.put(seen.key, seen);
    }
    seen.states++;
    seen.lastNanos = lastNanos;
  }

  long lastNanos() {
    return lastNanos;
  }

  long unlistedStates() {
    return unlistedStates;
  }

  Map<Integer, Long> pdusByType() {
    Map<Integer, Long> counts = new TreeMap<>();
    IntStream.range(0, pdusByType.length)
        .filter(type -> pdusByType[type] > 0)
        .forEach(type -> counts.put(type, pdusByType[type]));
    return counts;
  }

  /** One row for each entity, in order of exercise and ID. */
  List<Map<String, Object>> entities(World world) {
    Map<Long, History.Fate> fates = new HashMap<>();
    world.history().entries().forEach(entry -> fates.put(entry.key(), entry.fate()));
    return new ArrayList<>(entities.values())
        .stream()
            .sorted(Comparator.comparingLong(seen -> seen.key))
            .map(seen -> row(seen, fate(seen.key, world, fates)))
            .toList();
  }

  private static Map<String, Object> row(Seen seen, String fate) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("exercise", EntityKey.exercise(seen.key));
    row.put("id", EntityKey.format(seen.key));
    row.put("marking", seen.marking);
    row.put("type", EntityType.format(seen.type));
    row.put("force", seen.force);
    row.put("states", seen.states);
    row.put("first_s", seen.firstNanos / 1e9);
    row.put("last_s", seen.lastNanos / 1e9);
    row.put("fate", fate);
    return row;
  }

  private static String fate(long key, World world, Map<Long, History.Fate> fates) {
    if (world.entities().find(key) != null) {
      return "live";
    }
    History.Fate past = fates.get(key);
    return past == null ? "gone" : past.name().toLowerCase(Locale.ROOT);
  }
}
