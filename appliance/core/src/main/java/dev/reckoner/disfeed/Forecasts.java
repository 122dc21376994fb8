package dev.reckoner.disfeed;

import dev.reckoner.interest.Ownship;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;

/**
 * How much a host needs each entity's state, as curves fitted to now and a little later. Reckoning
 * both paths of every waiting entity in every frame would make a frame three times as dear.
 */
final class Forecasts {

  private static final int SPAN_MILLIS = 500;

  /** An error of attitude counts as the distance that it moves a point this far out. */
  private static final double LEVER_M = 2;

  /** An error this far from ownship counts for half of one close by. */
  private static final double HALF_WEIGHT_RANGE_M = 2000;

  /** A report is no news if the host's path stays this near it until the next heartbeat. */
  private static final double SAME_M = 0.005;

  /** A report's time is seldom known better than this, so what it moves meanwhile is no news. */
  private static final double SAME_S = 0.002;

  // Polynomials in the milliseconds until the forecast ends, each from its constant term up.
  private static final int MISS = 0;
  private static final int OTHER_NEED = 3;
  private static final int NEARNESS = 5;
  private static final int FIELDS = 6;

  private final HostModel model;
  private final Ownship ownship;
  private final float[] terms;

  /** These wrap, so only differences count. */
  private final int[] endMillis;

  private final Motion motion = new Motion();
  private final Poses truth = new Poses(1);
  private final Poses belief = new Poses(1);
  private final Quaternion trueAttitude = new Quaternion();
  private final Quaternion believedAttitude = new Quaternion();

  private long horizonNanos;

  Forecasts(HostModel model, Ownship ownship, int capacity) {
    this.model = model;
    this.ownship = ownship;
    terms = new float[capacity * FIELDS];
    endMillis = new int[capacity];
  }

  void setHorizon(long heartbeatNanos) {
    horizonNanos = heartbeatNanos;
  }

  /** An entity that is new to the host, or looks different, is needed by how long it has waited. */
  void forChange(Entity entity, long nowNanos) {
    int slot = entity.slot();
    int spanMillis = begin(slot, nowNanos);
    entity.position(nowNanos, truth, 0);
    double waitedS = Nanos.toSeconds(Math.max(0, nowNanos - model.sentAtNanos(slot)));
    fitMiss(slot, 0, 0, 0, spanMillis);
    fitOtherNeed(slot, waitedS, waitedS + spanMillis / 1000.0, spanMillis);
  }

  /**
   * Any other is needed by the worst error of its position, attitude and, if they changed, parts.
   * Returns false, and gives it a need of 0, if its report tells the host nothing new.
   */
  boolean forCorrection(Entity entity, boolean withParts, long nowNanos) {
    int slot = entity.slot();
    int spanMillis = begin(slot, nowNanos);
    long endNanos = nowNanos + spanMillis * Nanos.MILLISECOND;
    entity.prepare(motion);
    double endMissM = missM(slot, endNanos);
    double missM = missM(slot, nowNanos);
    fitMiss(slot, missM, missRateMps(missM) / 1000, endMissM, spanMillis);
    Motion path = model.path(slot);
    double turn = turn(path, nowNanos);
    double endTurn = motion.rotates() || path.rotates() ? turn(path, endNanos) : turn;
    if (withParts) {
      turn = Math.max(turn, model.partError(entity, nowNanos));
      endTurn = Math.max(endTurn, model.partError(entity, endNanos));
    }
    fitOtherNeed(slot, LEVER_M * turn, LEVER_M * endTurn, spanMillis);
    if (LEVER_M * Math.max(turn, endTurn) > SAME_M
        || strays(slot, Math.max(missM, endMissM), nowNanos)) {
      return true;
    }
    terms[slot * FIELDS + NEARNESS] = 0;
    return false;
  }

  /**
   * Whether the host's path is, or will be, further from the one last reckoned than noise explains.
   */
  private boolean strays(int slot, double missM, long nowNanos) {
    double speed =
        Math.sqrt(
            truth.vx[0] * truth.vx[0] + truth.vy[0] * truth.vy[0] + truth.vz[0] * truth.vz[0]);
    double sameM = SAME_M + SAME_S * speed;
    return missM > sameM || missM(slot, nowNanos + horizonNanos) > sameM;
  }

  /** Spans differ a little by slot, so that entities that came together do not expire together. */
  private int begin(int slot, long nowNanos) {
    int spanMillis = SPAN_MILLIS - (slot * 37 & 127);
    endMillis[slot] = millis(nowNanos) + spanMillis;
    return spanMillis;
  }

  private double missM(int slot, long nanos) {
    motion.position(nanos, truth, 0);
    model.path(slot).position(nanos, belief, 0);
    return truth.distance(0, belief);
  }

  /** How fast the miss that was last reckoned is growing. */
  private double missRateMps(double missM) {
    double vx = truth.vx[0] - belief.vx[0];
    double vy = truth.vy[0] - belief.vy[0];
    double vz = truth.vz[0] - belief.vz[0];
    return missM == 0
        ? Math.sqrt(vx * vx + vy * vy + vz * vz)
        : (vx * (truth.x[0] - belief.x[0])
                + vy * (truth.y[0] - belief.y[0])
                + vz * (truth.z[0] - belief.z[0]))
            / missM;
  }

  private double turn(Motion path, long nanos) {
    return motion
        .attitude(nanos, trueAttitude)
        .roughAngleTo(path.attitude(nanos, believedAttitude));
  }

  private void fitMiss(int slot, double nowM, double perMilli, double endM, int spanMillis) {
    double bend = (endM - nowM - perMilli * spanMillis) / (spanMillis * spanMillis);
    terms[slot * FIELDS + MISS] = (float) endM;
    terms[slot * FIELDS + MISS + 1] = (float) -(perMilli + 2 * bend * spanMillis);
    terms[slot * FIELDS + MISS + 2] = (float) bend;
  }

  /**
   * Also weighs the position last reckoned: 1 beside the ownship or with none, toward 0 far away.
   */
  private void fitOtherNeed(int slot, double now, double atEnd, int spanMillis) {
    terms[slot * FIELDS + OTHER_NEED] = (float) atEnd;
    terms[slot * FIELDS + OTHER_NEED + 1] = (float) ((now - atEnd) / spanMillis);
    terms[slot * FIELDS + NEARNESS] =
        (float)
            (HALF_WEIGHT_RANGE_M
                / (HALF_WEIGHT_RANGE_M + Math.sqrt(ownship.rangeSquared(truth, 0))));
  }

  /** Negative once the forecast has run out. */
  int millisLeft(int slot, int nowMillis) {
    return endMillis[slot] - nowMillis;
  }

  /** How far from its true position the host has the entity. */
  float positionErrorM(int slot, int millisLeft) {
    int at = slot * FIELDS + MISS;
    return Math.abs(terms[at] + millisLeft * (terms[at + 1] + millisLeft * terms[at + 2]));
  }

  float need(int slot, int millisLeft, float positionErrorM) {
    int at = slot * FIELDS;
    return terms[at + NEARNESS]
        * Math.max(
            positionErrorM, terms[at + OTHER_NEED] + millisLeft * terms[at + OTHER_NEED + 1]);
  }

  static int millis(long nanos) {
    return (int) (nanos / Nanos.MILLISECOND);
  }
}
