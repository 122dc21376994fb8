package dev.reckoner.disfeed;

import static java.util.Objects.requireNonNull;

import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.world.Entity;
import org.jspecify.annotations.Nullable;

/** What a DIS host believes: the path of each entity that it was told of, and how long ago. */
final class HostModel {
  static final int NONE = -1;

  private final @Nullable Motion[] beliefs;
  private final PartBeliefs parts;
  private final long[] sentAtNanos;
  private final int[] changedAtMillis;
  private final SendTimes sendTimes = new SendTimes();

  // The known entities, listed from the longest unsent to the latest sent.
  private final int[] later;
  private final int[] earlier;
  private int known;
  private int oldest = NONE;
  private int newest = NONE;

  HostModel(int capacity) {
    beliefs = new Motion[capacity];
    parts = new PartBeliefs(capacity);
    sentAtNanos = new long[capacity];
    changedAtMillis = new int[capacity];
    later = new int[capacity];
    earlier = new int[capacity];
  }

  /** Notes that the host has been sent this path. The slot must not be listed. */
  void learn(Entity entity, long nowNanos) {
    int slot = entity.slot();
    Motion path = beliefs[slot];
    if (path == null) {
      path = new Motion();
      beliefs[slot] = path;
    }
    entity.prepare(path);
    parts.learn(entity, nowNanos);
    sentAtNanos[slot] = nowNanos;
    sendTimes.add(nowNanos, 1);
    earlier[slot] = newest;
    later[slot] = NONE;
    if (newest == NONE) {
      oldest = slot;
    } else {
      later[newest] = slot;
    }
    newest = slot;
    known++;
  }

  void forget(int slot) {
    known--;
    sendTimes.add(sentAtNanos[slot], -1);
    if (earlier[slot] == NONE) {
      oldest = later[slot];
    } else {
      later[earlier[slot]] = later[slot];
    }
    if (later[slot] == NONE) {
      newest = earlier[slot];
    } else {
      earlier[later[slot]] = earlier[slot];
    }
  }

  /** Starts the wait of an entity that is new to the host or looks different. */
  void noteChange(int slot, boolean isKnown, long nowNanos) {
    changedAtMillis[slot] = Forecasts.millis(nowNanos);
    if (!isKnown) {
      sentAtNanos[slot] = nowNanos - Nanos.SECOND;
    }
  }

  /** This wraps, so only differences count. */
  int changedAtMillis(int slot) {
    return changedAtMillis[slot];
  }

  /** As {@link PartBeliefs#setHostGetsOnlyParts}. */
  void setHostGetsOnlyParts(boolean only) {
    parts.setHostGetsOnlyParts(only);
  }

  void setLongestUnsent(long nanos) {
    sendTimes.reset(nanos);
    for (int slot = oldest; slot != NONE; slot = later[slot]) {
      sendTimes.add(sentAtNanos[slot], 1);
    }
  }

  long sentAtNanos(int slot) {
    return sentAtNanos[slot];
  }

  int oldest() {
    return oldest;
  }

  /** As {@link SendTimes#due}. */
  int heartbeatsDue(long fromNanos, long intervalNanos, double perSecond) {
    return known == 0
        ? 0
        : sendTimes.due(known, sentAtNanos[oldest], fromNanos, intervalNanos, perSecond);
  }

  int known() {
    return known;
  }

  /** The path on which the host has a known entity. */
  Motion path(int slot) {
    return requireNonNull(beliefs[slot]);
  }

  /** As {@link PartBeliefs#error}. */
  double partError(Entity entity, long nanos) {
    return parts.error(entity, sentAtNanos[entity.slot()], nanos);
  }
}
