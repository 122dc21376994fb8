package dev.reckoner.sim.exercise.extract;

import dev.reckoner.box.EntityName;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.ManagementPdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.input.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.agrona.collections.Long2LongHashMap;
import org.agrona.collections.LongHashSet;

/**
 * The entities that a user's patterns pick, and the PDUs that go with them. An ID is chosen for
 * good once it, or any marking that it has had, has matched.
 */
final class ChosenEntities {
  /** Eight times the entities that a world holds at once. */
  private static final int MOST_KEYS = 1 << 20;

  /** Where an Attribute PDU that travels alone names the entity of its first set of records. */
  private static final int ATTRIBUTE_ENTITY = 32;

  private static final long UNTRIED = -1;
  private static final long NO_MARKING = -2;

  private final List<EntityName> names;
  private final Map<String, EntityName> unmatched = new LinkedHashMap<>();
  private final LongHashSet chosen = new LongHashSet();

  /** For each key, a hash of the marking with which it was last tried. */
  private final Long2LongHashMap tried = new Long2LongHashMap(UNTRIED);

  private final PduCursor cursor = new PduCursor();

  /** No patterns choose everything. */
  ChosenEntities(List<String> patterns) {
    for (String pattern : patterns) {
      try {
        unmatched.put(pattern, EntityName.of(pattern));
      } catch (IllegalArgumentException e) {
        throw new BadInputException("--entity " + pattern + ": " + e.getMessage(), e);
      }
    }
    names = List.copyOf(unmatched.values());
  }

  boolean isEverything() {
    return names.isEmpty();
  }

  /** The patterns that have picked nothing so far. */
  List<String> unmatched() {
    return List.copyOf(unmatched.keySet());
  }

  /** Takes note of the markings in a datagram. */
  void learn(DatagramStream datagram) {
    if (isEverything()) {
      return;
    }
    byte[] data = datagram.data();
    for (cursor.reset(data, datagram.offset(), datagram.length()); cursor.next(); ) {
      if (cursor.defect() == null && Pdu.type(data, cursor.at()) == Pdu.ENTITY_STATE) {
        learn(EntityStatePdu.key(data, cursor.at()), data, cursor.at() + EntityStatePdu.MARKING);
      }
    }
  }

  private void learn(long key, byte[] data, int markingAt) {
    if (unmatched.isEmpty() && chosen.contains(key)) {
      return;
    }
    long hash = Bytes.hash(data, markingAt, Marking.BYTES) >>> 1;
    if (tried.get(key) != hash) {
      tryPatterns(key, Marking.text(data, markingAt), hash);
    }
  }

  boolean includes(long key) {
    if (isEverything()) {
      return true;
    }
    // A radio may belong to no entity, and so is known only by its ID.
    if (!tried.containsKey(key) && !chosen.contains(key)) {
      tryPatterns(key, "", NO_MARKING);
    }
    return chosen.contains(key);
  }

  private void tryPatterns(long key, String marking, long markingHash) {
    if (names.stream().anyMatch(name -> name.matches(key, marking))) {
      unmatched.values().removeIf(name -> name.matches(key, marking));
      if (chosen.add(key) && chosen.size() > MOST_KEYS) {
        throw new BadInputException("--entity picks more than the limit of " + MOST_KEYS + " IDs");
      }
    }
    if (tried.size() == MOST_KEYS) {
      tried.clear();
    }
    tried.put(key, markingHash);
  }

  /** Whether a PDU, which may be malformed, is from, to or about a chosen entity. */
  boolean concerns(byte[] data, int at, int length) {
    if (isEverything()) {
      return true;
    }
    if (length < Pdu.HEADER_BYTES + Pdu.ID_BYTES) {
      return false;
    }
    int type = Pdu.type(data, at);
    if (type == Pdu.ATTRIBUTE) {
      return isChosenAt(data, at, length, ATTRIBUTE_ENTITY);
    }
    if (isStartOrStop(type)) {
      // One that is sent to a whole site holds its entities too, and one for others does nothing.
      return true;
    }
    if (!PduClass.namesOriginator(type)) {
      return false;
    }
    int named =
        PduClass.isEvent(type)
            ? PduClass.entitiesNamed(type)
            : ManagementPdu.isManagement(type) ? 2 : 1;
    for (int i = 1; i < named; i++) {
      if (isChosenAt(data, at, length, Pdu.HEADER_BYTES + i * Pdu.ID_BYTES)) {
        return true;
      }
    }
    return includes(Pdu.entityKey(data, at, Pdu.HEADER_BYTES));
  }

  private boolean isChosenAt(byte[] data, int at, int length, int field) {
    if (field + Pdu.ID_BYTES > length) {
      return false;
    }
    long key = Pdu.entityKey(data, at, field);
    return EntityKey.namesOne(key) && includes(key);
  }

  private static boolean isStartOrStop(int type) {
    return PduClass.isEvent(type) && ManagementPdu.isManagement(type);
  }
}
