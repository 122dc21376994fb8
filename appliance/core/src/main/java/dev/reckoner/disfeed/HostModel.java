package dev.reckoner.disfeed;

import static java.util.Objects.requireNonNull;

import dev.reckoner.interest.Ownship;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import org.jspecify.annotations.Nullable;

/** What a DIS host believes: the path of each entity that it was told of, and how long ago. */
final class HostModel {
  static final int NONE = -1;

  /** An error of attitude counts as the distance that it moves a point this far out. */
  private static final double LEVER_M = 2;

  /** An error this far from ownship counts for half of one close by. */
  private static final double HALF_WEIGHT_RANGE_M = 2000;

  private final @Nullable Motion[] beliefs;
  private final PartBeliefs parts;
  private final long[] sentAtNanos;

  // The known entities, listed from the longest unsent to the latest sent.
  private final int[] later;
  private final int[] earlier;
  private int known;
  private int oldest = NONE;
  private int newest = NONE;

  private final Poses truth = new Poses();
  private final Poses belief = new Poses();
  private final Quaternion trueAttitude = new Quaternion();
  private final Quaternion believedAttitude = new Quaternion();
  private double errorSumM;
  private double errorMaxM;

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
    path.copyFrom(entity.motion());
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
    int due = 0;
    int position = 0;
    for (int slot = oldest; slot != NONE; slot = later[slot]) {
      double fitting = Math.max(0, sentAtNanos[slot] + intervalNanos - fromNanos) / nanosPerPdu;
      if (fitting >= known) {
        break;
      }
      due = Math.max(due, (int) Math.ceil(++position - fitting));
    }
    return due;
  }

  void clearErrors() {
    errorSumM = errorMaxM = 0;
  }

  /**
   * How wrong the host is about a known entity, in metres: the worst of position, attitude and, if
   * they may have changed, parts. The first counts toward the error figures.
   */
  double error(Entity entity, boolean withParts, long nowNanos) {
    Motion motion = entity.motion();
    Motion path = requireNonNull(beliefs[entity.slot()]);
    motion.position(nowNanos, truth, 0);
    path.position(nowNanos, belief, 0);
    double missM = truth.distance(0, belief);
    errorSumM += missM;
    errorMaxM = Math.max(errorMaxM, missM);
    double turn =
        motion.attitude(nowNanos, trueAttitude).angleTo(path.attitude(nowNanos, believedAttitude));
    double partMiss = withParts ? parts.error(entity, sentAtNanos[entity.slot()], nowNanos) : 0;
    return Math.max(missM, LEVER_M * Math.max(turn, partMiss));
  }

  /** From 1 beside the ownship, or with none known, toward 0 far away. */
  double nearness(Motion motion, Ownship ownship, long nowNanos) {
    if (!ownship.isKnown()) {
      return 1;
    }
    motion.position(nowNanos, truth, 0);
    return HALF_WEIGHT_RANGE_M / (HALF_WEIGHT_RANGE_M + Math.sqrt(ownship.rangeSquared(truth, 0)));
  }

  double errorMeanM() {
    return errorSumM / Math.max(1, known);
  }

  double errorMaxM() {
    return errorMaxM;
  }
}
