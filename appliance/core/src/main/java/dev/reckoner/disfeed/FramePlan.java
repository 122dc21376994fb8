package dev.reckoner.disfeed;

import dev.reckoner.collections.Ranking;
import dev.reckoner.host.Schedule;
import dev.reckoner.interest.Ownship;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.Entity;

/** The states that a DIS host should get before the next frame, the most needed first. */
final class FramePlan {
  /** Entities that are new to the host or look different, by how long they have waited. */
  final Ranking changes = new Ranking();

  /** Entities with a report that the host has not had, by how wrong it is about them. */
  final Ranking corrections = new Ranking();

  private final HostModel model;
  private final Ownship ownship;
  private int heartbeatsDue;

  /** Of those, how many would be late if they waited for events. */
  private int heartbeatsUrgent;

  private long frameStartNanos;

  FramePlan(HostModel model, Ownship ownship) {
    this.model = model;
    this.ownship = ownship;
  }

  void clear() {
    changes.clear();
    corrections.clear();
    model.clearErrors();
    heartbeatsDue = heartbeatsUrgent = 0;
  }

  void addChange(Entity entity, long nowNanos) {
    double waitedS = Nanos.toSeconds(Math.max(0, nowNanos - model.sentAtNanos(entity.slot())));
    changes.add(weighted(waitedS, entity, nowNanos), entity.slot());
  }

  void addCorrection(Entity entity, boolean partsChanged, long nowNanos) {
    corrections.add(
        weighted(model.error(entity, partsChanged, nowNanos), entity, nowNanos), entity.slot());
  }

  /** For a host with no cap, which gets them all. */
  void addUnranked(int slot, boolean isChange) {
    (isChange ? changes : corrections).add(0, slot);
  }

  private float weighted(double need, Entity entity, long nowNanos) {
    return (float) (need * model.nearness(entity.motion(), ownship, nowNanos));
  }

  /** Keeps what the frame can carry, and works out its heartbeats. */
  void close(Budget budget, Schedule frames) {
    frameStartNanos = frames.lastDueNanos();
    changes.keepHighest(budget.statesPerFrame());
    corrections.keepHighest(budget.statesPerFrame());
    heartbeatsDue =
        model.heartbeatsDue(
            frames.dueNanos(), budget.heartbeatPlannedNanos(), budget.nanosPerHeartbeat(true));
    heartbeatsUrgent =
        model.heartbeatsDue(
            frames.dueNanos(), budget.heartbeatOverdueNanos(), budget.nanosPerHeartbeat(false));
  }

  boolean wasSentThisFrame(int slot) {
    return model.sentAtNanos(slot) >= frameStartNanos;
  }

  /** The slot whose heartbeat should go next, or {@link HostModel#NONE}. */
  int nextHeartbeat() {
    int oldest = heartbeatsDue > 0 ? model.oldest() : HostModel.NONE;
    return oldest == HostModel.NONE || wasSentThisFrame(oldest) ? HostModel.NONE : oldest;
  }

  boolean heartbeatsAreUrgent() {
    return heartbeatsUrgent > 0;
  }

  void heartbeatSent() {
    heartbeatsDue--;
    heartbeatsUrgent--;
  }
}
