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

  /** Starts the wait of an entity that the host does not know yet. */
  void startWaiting(int slot, long nowNanos) {
    sentAtNanos[slot] = nowNanos - Nanos.SECOND;
  }

  long sentAtNanos(int slot) {
    return sentAtNanos[slot];
  }

  int oldest() {
    return oldest;
  }

  /**
   * How many of the longest unsent must go before {@code fromNanos}, if all the rest are to be sent
   * within {@code intervalNanos} of their last time at one in every {@code nanosPerPdu}.
   */
  int heartbeatsDue(long fromNanos, long intervalNanos, double nanosPerPdu) {
    double pdusPerNano = 1 / nanosPerPdu;
    double due = 0;
    int position = 0;
    for (int slot = oldest; slot != NONE; slot = later[slot]) {
      double fitting = Math.max(0, sentAtNanos[slot] + intervalNanos - fromNanos) * pdusPerNano;
      if (fitting >= known) {
        break;
      }
      due = Math.max(due, ++position - fitting);
    }
    return (int) Math.ceil(due);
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
