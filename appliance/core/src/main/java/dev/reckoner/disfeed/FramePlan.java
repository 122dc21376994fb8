package dev.reckoner.disfeed;

import dev.reckoner.collections.Ranking;
import dev.reckoner.host.Schedule;
import dev.reckoner.math.Nanos;

/** The states that a DIS host should get before the next frame, the most needed first. */
final class FramePlan {
  /** A forecast is followed this far past its end while its entity is nowhere near its turn. */
  private static final int STRETCH_MILLIS = 250;

  /** Entities that are new to the host or look different, by how long they have waited. */
  final Ranking changes = new Ranking();

  /** Entities with a report that the host has not had, by how wrong it is about them. */
  final Ranking corrections = new Ranking();

  private final Forecasts forecasts;
  private final HostModel model;
  private double errorSumM;
  private float errorMaxM;

  /**
   * Of thousands that wait, a few dozen can go. Those well below the last frame's are not ranked.
   */
  private float leastNeed;

  private int longestChangeMillis;
  private long frameStartNanos;

  FramePlan(HostModel model, Forecasts forecasts) {
    this.model = model;
    this.forecasts = forecasts;
  }

  void clear() {
    changes.clear();
    corrections.clear();
    errorSumM = errorMaxM = 0;
    longestChangeMillis = 0;
  }

  /** Ranks an entity by its forecast, or returns false if that is too old to go by. */
  boolean add(int slot, boolean isChange, int nowMillis) {
    int millisLeft = forecasts.millisLeft(slot, nowMillis);
    float errorM = forecasts.positionErrorM(slot, millisLeft);
    float need = forecasts.need(slot, millisLeft, errorM);
    if (millisLeft < 0
        && (isChange || millisLeft < -STRETCH_MILLIS || !(need > 0 && 2 * need < leastNeed))) {
      return false;
    }
    if (isChange) {
      changes.add(need, slot);
      longestChangeMillis = Math.max(longestChangeMillis, nowMillis - model.changedAtMillis(slot));
    } else if (need >= leastNeed) {
      corrections.add(need, slot);
    }
    errorSumM += errorM;
    if (errorM > errorMaxM) {
      errorMaxM = errorM;
    }
    return true;
  }

  /** Whether {@link #leastNeed} was too high for this frame, which must then be ranked again. */
  boolean passedOverTooMany(CapLoad load) {
    boolean tooMany = leastNeed > 0 && corrections.size() < load.statesPerFrame();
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
    (isChange ? changes : corrections).add(1, slot);
  }

  /** Keeps what the frame can carry. */
  void close(CapLoad load, Schedule frames) {
    frameStartNanos = frames.lastDueNanos();
    changes.keepHighest(load.statesPerFrame());
    corrections.keepHighest(load.statesPerFrame());
    leastNeed = corrections.size() < load.statesPerFrame() ? 0 : 0.8f * corrections.score(0);
  }

  /** Since when the first of the changes that were ranked has waited. */
  long changesWaitingSinceNanos() {
    return frameStartNanos - longestChangeMillis * Nanos.MILLISECOND;
  }

  /** Whether more corrections wait than the frame can carry. */
  boolean isFull() {
    return leastNeed > 0;
  }

  boolean nextCorrectionIsNews() {
    return corrections.score(corrections.size() - 1) > 0;
  }

  boolean wasSentThisFrame(int slot) {
    return model.sentAtNanos(slot) >= frameStartNanos;
  }
}
