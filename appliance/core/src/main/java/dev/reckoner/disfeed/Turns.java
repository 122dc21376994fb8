package dev.reckoner.disfeed;

import dev.reckoner.math.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among the kinds of traffic that may wait a little. One that is about to pass its deadline
 * goes first. Otherwise they take turns, so that a trickle never waits behind a flood.
 */
@SuppressWarnings("EnumOrdinal") // Two numbers for each kind.
final class Turns {
  enum Kind {
    /** Entities that the host must let go. */
    REMOVALS,
    /** Entities that are new to it, or look different. */
    CHANGES,
    NEWS,
    DATA
  }

  private static final Kind[] KINDS = Kind.values();

  private final long[] waitingSinceNanos = new long[KINDS.length];
  private final long[] lastTurn = new long[KINDS.length];
  private long turns;

  /** Give {@link Nanos#NEVER} if none waits. */
  void setWaitingSince(Kind kind, long nanos) {
    waitingSinceNanos[kind.ordinal()] = nanos;
  }

  long waitedNanos(Kind kind, long nowNanos) {
    return nowNanos - waitingSinceNanos[kind.ordinal()];
  }

  /** Whether its PDUs can still be on time, but only just. States coalesce, so they never are. */
  boolean isPressing(Kind kind, long nowNanos) {
    long waitedNanos = waitedNanos(kind, nowNanos);
    return (kind == Kind.NEWS || kind == Kind.DATA)
        && waitedNanos >= DisFeed.LONGEST_WAIT_NANOS / 2
        && waitedNanos < DisFeed.LONGEST_WAIT_NANOS;
  }

  /** Null if none waits. */
  @Nullable Kind next(long nowNanos) {
    Kind next = null;
    long nextPlace = Long.MAX_VALUE;
    for (Kind kind : KINDS) {
      long place =
          isPressing(kind, nowNanos) ? -waitedNanos(kind, nowNanos) : lastTurn[kind.ordinal()];
      if (waitingSinceNanos[kind.ordinal()] != Nanos.NEVER && place < nextPlace) {
        next = kind;
        nextPlace = place;
      }
    }
    return next;
  }

  void take(Kind kind) {
    lastTurn[kind.ordinal()] = ++turns;
  }
}
