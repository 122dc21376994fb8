package dev.reckoner.box;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.History;
import dev.reckoner.world.Rivalry;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What an operator types to pick entities, in any exercise: an ID or a marking, in any letter case,
 * with {@code *} for any run of characters. One thread at a time may use it.
 */
public final class EntityName {
  private static final Pattern ID_CHARACTERS = Pattern.compile("[\\d:*]*");

  private final String text;
  private final long id;
  private final boolean mayBeId;

  /** What lies around the wildcards, in lower case. Only the first and last can be empty. */
  private final String[] pieces;

  private final StringBuilder candidate = new StringBuilder();

  private EntityName(String text) {
    this.text = text;
    id = EntityKey.isId(text) ? EntityKey.parseId(text) : EntityKey.NONE;
    mayBeId = ID_CHARACTERS.matcher(text).matches();
    pieces = text.toLowerCase(Locale.ROOT).split("\\*+", -1);
  }

  public static EntityName of(String typed) {
    return new EntityName(typed.strip());
  }

  String text() {
    return text;
  }

  /** {@link EntityKey#NONE} unless the name is one whole ID. */
  long id() {
    return id;
  }

  /** Every live entity that matches, at once. Only a wildcard makes it read the whole table. */
  Stream<Entity> live(EntityTable table, long nowNanos) {
    if (id != EntityKey.NONE) {
      return table.withId(id);
    }
    Stream<Entity> candidates =
        pieces.length == 1
            ? table.perhapsMarked(Marking.hash(text))
            : IntStream.range(0, table.slotLimit())
                .filter(table::isLive)
                .mapToObj(table.newView()::moveTo);
    return candidates.filter(entity -> matches(entity, nowNanos));
  }

  /** In a conflict, either simulator's marking counts. */
  boolean matches(Entity entity, long nowNanos) {
    if (matchesId(entity.key())
        || matchesMarking(entity.data(), entity.offset() + EntityStatePdu.MARKING)) {
      return true;
    }
    Rivalry conflict = entity.conflict(nowNanos);
    return conflict != null && matchesMarking(conflict.otherMarkingBytes(), 0);
  }

  /** Whether it picks the entity with this key, whose marking has this {@link Marking#text}. */
  public boolean matches(long key, String marking) {
    if (matchesId(key)) {
      return true;
    }
    candidate.replace(0, candidate.length(), marking);
    return matchesCandidateMarking();
  }

  boolean matches(History.Entry past) {
    return matchesId(past.key()) || matchesMarking(past.markingBytes(), 0);
  }

  private boolean matchesId(long key) {
    if (pieces.length == 1 || !mayBeId) {
      return EntityKey.id(key) == id;
    }
    candidate.setLength(0);
    candidate.append(EntityKey.site(key)).append(':').append(EntityKey.application(key));
    candidate.append(':').append(EntityKey.number(key));
    return matchesCandidate();
  }

  private boolean matchesMarking(byte[] data, int at) {
    candidate.setLength(0);
    Marking.appendText(data, at, candidate);
    return matchesCandidateMarking();
  }

  /** Leaves out the spaces with which many senders pad a marking. */
  private boolean matchesCandidateMarking() {
    int length = 0;
    int kept = 0;
    for (int i = 0; i < candidate.length(); i++) {
      char letter = candidate.charAt(i);
      if (letter != ' ' || length > 0) {
        candidate.setCharAt(length++, Character.toLowerCase(letter));
      }
      kept = letter == ' ' ? kept : length;
    }
    candidate.setLength(kept);
    return matchesCandidate();
  }

  /** Each piece is taken at the first place that it fits, so nothing is ever tried twice. */
  private boolean matchesCandidate() {
    if (candidate.indexOf(pieces[0]) != 0) {
      return false;
    }
    int from = pieces[0].length();
    if (pieces.length == 1) {
      return from == candidate.length();
    }
    for (int i = 1; i < pieces.length - 1; i++) {
      int at = candidate.indexOf(pieces[i], from);
      if (at < 0) {
        return false;
      }
      from = at + pieces[i].length();
    }
    String last = pieces[pieces.length - 1];
    int lastAt = candidate.length() - last.length();
    return lastAt >= from && candidate.indexOf(last, lastAt) == lastAt;
  }
}
