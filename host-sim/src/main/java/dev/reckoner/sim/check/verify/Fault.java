package dev.reckoner.sim.check.verify;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.math.Nanos;

/**
 * One thing wrong with a network or a sender's clock, for datagrams sent in a span of time.
 *
 * @param sender {@code site:application:0} as an ID, or {@link #EVERY_SENDER}
 * @param share the chance that it strikes a datagram; for a skew, the clock's gain per unit of time
 * @param nanos the delay, the most jitter, or the step
 */
public record Fault(
    Kind kind, long fromNanos, long untilNanos, long sender, double share, long nanos) {
  public static final long EVERY_SENDER = EntityKey.NONE;

  /** What a fault does. An outage is a loss of everything. */
  public enum Kind {
    LOSS,
    DUPLICATION,
    TRUNCATION,
    REORDERING,
    JITTER,
    CLOCK_SKEW,
    CLOCK_STEP
  }

  private static Fault always(Kind kind, double share, long nanos) {
    return new Fault(kind, 0, Nanos.NEVER, EVERY_SENDER, share, nanos);
  }

  public static Fault loss(double share) {
    return always(Kind.LOSS, share, 0);
  }

  public static Fault outage() {
    return loss(1);
  }

  /** A copy follows after the delay. */
  public static Fault duplication(double share, long delayNanos) {
    return always(Kind.DUPLICATION, share, delayNanos);
  }

  /** The datagram is cut off at a random byte. */
  public static Fault truncation(double share) {
    return always(Kind.TRUNCATION, share, 0);
  }

  /** The datagram is held back, so that later ones pass it. */
  public static Fault reordering(double share, long delayNanos) {
    return always(Kind.REORDERING, share, delayNanos);
  }

  /** Each datagram has a delay of its own, from none up to this. */
  public static Fault jitter(long mostNanos) {
    return always(Kind.JITTER, 1, mostNanos);
  }

  /** Stamps run fast, or slow if negative. What they have gained stays when the fault ends. */
  public static Fault clockSkew(double partsPerMillion) {
    return always(Kind.CLOCK_SKEW, partsPerMillion / 1e6, 0);
  }

  /** Stamps jump, and jump back when the fault ends. */
  public static Fault clockStep(long stepNanos) {
    return always(Kind.CLOCK_STEP, 1, stepNanos);
  }

  public Fault between(long from, long until) {
    return new Fault(kind, from, until, sender, share, nanos);
  }

  /** Strikes only datagrams whose first PDU names this site and application. */
  public Fault onlyFor(long senderId) {
    return new Fault(kind, fromNanos, untilNanos, senderId, share, nanos);
  }

  boolean covers(byte[] datagram, long sentNanos) {
    return sentNanos >= fromNanos
        && (sentNanos < untilNanos || kind == Kind.CLOCK_SKEW)
        && (sender == EVERY_SENDER
            || (datagram.length >= EntityStatePdu.FORCE
                && EntityKey.id(EntityKey.sender(EntityStatePdu.key(datagram, 0))) == sender));
  }
}
