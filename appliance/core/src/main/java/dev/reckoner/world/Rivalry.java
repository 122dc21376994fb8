package dev.reckoner.world;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.math.Nanos;

/**
 * The sources that have lately sent one entity. A handover changes the source once. In a conflict
 * two simulators both keep sending, so they take turns.
 */
public final class Rivalry {
  /** A handover and its return are two turns. */
  private static final int TURNS_OF_A_CONFLICT = 3;

  /** States that cross during a handover take turns too, but not for this long. */
  private static final long CROSSING_NANOS = Nanos.SECOND;

  private final byte[] marking = new byte[Marking.BYTES];
  private long key;
  private long source;
  private long otherSource;
  private int turns;
  private long firstTurnNanos;
  private long lastTurnNanos;
  private long patienceNanos;

  Rivalry() {}

  /**
   * Notes that the entity, which still holds its last state, is now sent from elsewhere. Returns
   * how many turns this shows to be a conflict's.
   */
  int change(Entity entity, Arrival state, long timeoutNanos) {
    long nowNanos = state.nowNanos;
    long newSource = state.source;
    if (nowNanos - lastTurnNanos > patienceNanos) {
      clear();
    }
    // A restart changes only the port, and never goes back to the one before.
    boolean isTurn =
        Endpoint.address(newSource) != Endpoint.address(entity.source())
            || newSource == otherSource
            || state.origin.isLan() != Origin.isLan(entity.getInt(Entity.ORIGIN));
    key = entity.key();
    source = newSource;
    otherSource = entity.source();
    System.arraycopy(entity.page, entity.at + EntityStatePdu.MARKING, marking, 0, Marking.BYTES);
    if (!isTurn) {
      return 0;
    }
    boolean stood = isConflict();
    firstTurnNanos = turns++ == 0 ? nowNanos : firstTurnNanos;
    lastTurnNanos = nowNanos;
    // One of the two may be parked, and so send only once a minute.
    patienceNanos = Math.max(patienceNanos, timeoutNanos);
    return stood ? 1 : isConflict() ? turns : 0;
  }

  void clear() {
    turns = 0;
    patienceNanos = 0;
  }

  private boolean isConflict() {
    return turns >= TURNS_OF_A_CONFLICT && lastTurnNanos - firstTurnNanos >= CROSSING_NANOS;
  }

  boolean stands(long nowNanos) {
    return isConflict() && nowNanos - lastTurnNanos <= patienceNanos;
  }

  /** The source whose state the table does not hold just now. */
  public long otherSource() {
    return otherSource;
  }

  /** As in a PDU. Not to be changed. */
  public byte[] otherMarkingBytes() {
    return marking;
  }

  public String otherMarking() {
    return Marking.text(marking, 0);
  }

  /** The ID and both addresses, the lower first so that the words stay the same at each turn. */
  String words() {
    return words(key, source, otherSource);
  }

  static String words(long key, long source, long otherSource) {
    return EntityKey.format(key)
        + " from "
        + Endpoint.format(Math.min(source, otherSource))
        + " and "
        + Endpoint.format(Math.max(source, otherSource));
  }
}
