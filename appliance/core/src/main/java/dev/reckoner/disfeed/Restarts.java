package dev.reckoner.disfeed;

import dev.reckoner.math.Nanos;

/** Notices that a DIS host may have lost all that it was told. */
final class Restarts {
  private static final long LOOK_NANOS = Nanos.SECOND / 4;

  /** A host that changes its port sooner than this after its last state merely has several. */
  private static final long LEAST_SILENCE_NANOS = Nanos.SECOND;

  private final Outbox outbox;
  private long nextLookNanos;
  private boolean wasUnreachable;
  private boolean restarted;
  private long source;
  private long sourceBefore;
  private boolean sourceIsKept;
  private long heardAtNanos;

  Restarts(Outbox outbox) {
    this.outbox = outbox;
  }

  /** Takes the address and port of a state that the host has sent. A new run has a new socket. */
  void noteOwnState(long from, long nowNanos) {
    if (from != source) {
      restarted |=
          sourceIsKept && from != sourceBefore && nowNanos - heardAtNanos >= LEAST_SILENCE_NANOS;
      sourceBefore = source;
    }
    // Some hosts open a socket for each PDU.
    sourceIsKept = from == source;
    source = from;
    heardAtNanos = nowNanos;
  }

  /** True once when the host has restarted, or can be reached again. */
  boolean isBack(long nowNanos) {
    boolean back = restarted;
    restarted = false;
    if (nowNanos >= nextLookNanos) {
      nextLookNanos = nowNanos + LOOK_NANOS;
      boolean unreachable = !outbox.problem(nowNanos).isEmpty();
      back |= wasUnreachable && !unreachable;
      wasUnreachable = unreachable;
    }
    return back;
  }
}
