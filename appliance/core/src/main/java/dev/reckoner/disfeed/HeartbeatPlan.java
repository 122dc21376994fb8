package dev.reckoner.disfeed;

import dev.reckoner.host.Schedule;

/**
 * How pressing a host's next heartbeat is. They go in the order in which entities were last sent.
 */
final class HeartbeatPlan {
  /** From the least pressing up. */
  enum Urgency {
    NONE,
    /** Sent now, it keeps the heartbeats spread out. */
    PLANNED,
    /** Unless it goes in this frame, it or one behind it will be late. */
    DUE,
    /** Unless it goes in this frame, one will be later than even a burst may make it. */
    AT_LIMIT
  }

  /** Less than 1, so that sending heartbeats early does not feed on itself. */
  private static final double LEVEL_SHARE = 0.98;

  private final HostModel model;
  private int planned;
  private int due;
  private int atLimit;
  private int sentInFrame;
  private double meanPerFrame;
  private double shortfall;
  private long frameStartNanos;
  private long heartbeatNanos;

  HeartbeatPlan(HostModel model) {
    this.model = model;
  }

  void reconfigure(DisHostSettings settings) {
    heartbeatNanos = settings.heartbeatNanos();
  }

  void clear() {
    planned = due = atLimit = 0;
  }

  void plan(DisHostSettings settings, CapLoad load, Schedule frames, boolean correctionsWait) {
    frameStartNanos = frames.lastDueNanos();
    long nextNanos = frames.dueNanos();
    long dueNanos = settings.heartbeatDueNanos();
    long limitNanos = dueNanos + (load.eventsAreFlooding() ? 0 : settings.graceNanos());
    // Each kind is among the kind before.
    planned = model.heartbeatsDue(nextNanos, settings.heartbeatPlannedNanos(), load.easyPace());
    due = planned == 0 ? 0 : model.heartbeatsDue(nextNanos, dueNanos, load.sharedPace());
    atLimit = due == 0 ? 0 : model.heartbeatsDue(nextNanos, limitNanos, load.fullPace());
    levelOut(frames.periodNanos(), correctionsWait);
  }

  /**
   * Errors grow while a bunch of heartbeats crowds out corrections, by more than they shrink
   * between bunches. So a lull is filled by sending the next bunch early.
   */
  private void levelOut(long frameNanos, boolean correctionsWait) {
    meanPerFrame += (sentInFrame - meanPerFrame) * Math.min(1, 2.0 * frameNanos / heartbeatNanos);
    shortfall = Math.max(0, shortfall - sentInFrame) % 1 + LEVEL_SHARE * meanPerFrame;
    sentInFrame = 0;
    if (correctionsWait
        && slot() != HostModel.NONE
        && frameStartNanos - model.sentAtNanos(slot()) > heartbeatNanos / 2) {
      planned = Math.max(planned, (int) shortfall);
    }
  }

  Urgency urgency() {
    if (planned <= 0 || slot() == HostModel.NONE || model.sentAtNanos(slot()) >= frameStartNanos) {
      return Urgency.NONE;
    }
    return atLimit > 0 ? Urgency.AT_LIMIT : due > 0 ? Urgency.DUE : Urgency.PLANNED;
  }

  /** The entity whose heartbeat is next. */
  int slot() {
    return model.oldest();
  }

  /** Whether the next state of an entity that the host knows comes later than it was promised. */
  boolean isLate(int slot, long nowNanos) {
    return nowNanos - model.sentAtNanos(slot) > heartbeatNanos;
  }

  void noteSent() {
    sentInFrame++;
    planned--;
    due--;
    atLimit--;
  }
}
