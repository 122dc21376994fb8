package dev.reckoner.disfeed;

import dev.reckoner.interest.Interest;
import dev.reckoner.interest.Verdict;
import dev.reckoner.math.Nanos;

/** Notices that a DIS host may have lost all that it was told. */
final class Restarts {
  private static final long LOOK_NANOS = Nanos.SECOND / 4;

  private final Interest interest;
  private final Outbox outbox;
  private long nextLookNanos;
  private boolean wasUnreachable;
  private boolean hasHadEntities;
  private boolean hadEntities;

  Restarts(Interest interest, Outbox outbox) {
    this.interest = interest;
    this.outbox = outbox;
  }

  /** True once when it can be reached again, or sends an entity after all its own had gone. */
  boolean isBack(long nowNanos) {
    if (nowNanos < nextLookNanos) {
      return false;
    }
    nextLookNanos = nowNanos + LOOK_NANOS;
    boolean unreachable = !outbox.problem(nowNanos).isEmpty();
    boolean hasEntities = interest.count(Verdict.OWN) > 0;
    boolean back =
        (wasUnreachable && !unreachable) || (hasHadEntities && !hadEntities && hasEntities);
    wasUnreachable = unreachable;
    hadEntities = hasEntities;
    hasHadEntities |= hasEntities;
    return back;
  }
}
