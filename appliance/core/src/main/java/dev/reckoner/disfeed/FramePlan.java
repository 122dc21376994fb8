package dev.reckoner.disfeed;

import dev.reckoner.collections.Ranking;
import dev.reckoner.host.Schedule;

/** The states that a DIS host should get before the next frame, the most needed first. */
final class FramePlan {
  /** Entities that are new to the host or look different, by how long they have waited. */
  final Ranking changes = new Ranking();

  /** Entities with a report that the host has not had, by how wrong it is about them. */
  final Ranking corrections = new Ranking();

  final Forecasts forecasts;

  private final HostModel model;
  private double errorSumM;
  private float errorMaxM;

  /**
   * Of thousands that wait, a few dozen can go. Those well below the last frame's are not ranked.
   */
  private float leastNeed;

  private int heartbeatsDue;

  /** Of those, how many would be late if they waited for events. */
  private int heartbeatsUrgent;

  private long frameStartNanos;

  FramePlan(HostModel model, Forecasts forecasts) {
    this.model = model;
    this.forecasts = forecasts;
  }

  void clear() {
    changes.clear();
    corrections.clear();
    errorSumM = errorMaxM = 0;
    heartbeatsDue = heartbeatsUrgent = 0;
  }

  /** Ranks an entity by its forecast. */
  void add(int slot, boolean isChange, int nowMillis) {
    int millisLeft = forecasts.millisLeft(slot, nowMillis);
    float errorM = forecasts.positionErrorM(slot, millisLeft);
    float need = forecasts.need(slot, millisLeft, errorM);
    if (isChange) {
      changes.add(need, slot);
    } else if (need >= leastNeed) {
      corrections.add(need, slot);
    }
    errorSumM += errorM;
    if (errorM > errorMaxM) {
      errorMaxM = errorM;
    }
  }

  /** Whether {@link #leastNeed} was too high for this frame, which must then be ranked again. */
  boolean passedOverTooMany(Budget budget) {
    boolean tooMany = leastNeed > 0 && corrections.size() < budget.statesPerFrame();
    leastNeed = 0;
    return tooMany;
  }

  /** Over all the entities that the host knows. */
  double errorMeanM() {
    return errorSumM / Math.max(1, model.known());
  }

  double errorMaxM() {
    return errorMaxM;
  }

  /** For a host with no cap, which gets them all. */
  void addUnranked(int slot, boolean isChange) {
    (isChange ? changes : corrections).add(0, slot);
  }

  /** Keeps what the frame can carry, and works out its heartbeats. */
  void close(Budget budget, Schedule frames) {
    frameStartNanos = frames.lastDueNanos();
    changes.keepHighest(budget.statesPerFrame());
    corrections.keepHighest(budget.statesPerFrame());
    leastNeed = corrections.size() < budget.statesPerFrame() ? 0 : 0.8f * corrections.score(0);
    heartbeatsDue =
        model.heartbeatsDue(
            frames.dueNanos(), budget.heartbeatPlannedNanos(), budget.nanosPerHeartbeat(true));
    // Those that are urgent are among those that are due.
    heartbeatsUrgent =
        heartbeatsDue == 0
            ? 0
            : model.heartbeatsDue(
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
