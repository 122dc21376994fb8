package dev.reckoner.world;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Poses;

/**
 * Works out how long each state took to arrive, beyond the least that its entity's states take.
 *
 * <p>Only the entity's own stamps are compared, because one sender's entities can be on several
 * clocks. If its last state was valid at 10.0 s and this one is stamped 5 s later, then it was
 * valid at 15.0 s; arriving at 15.2 s, it has lagged by 0.2 s. But a clock that steps back by 0.2 s
 * looks just the same, and believing that would put an aircraft 60 m ahead of where it is. So a lag
 * is cut down wherever there is a doubt, which moves toward arrival time and never past it.
 */
final class Dating {
  /** A sender's usual threshold is 1 m, so an entity further ahead than this has flown longer. */
  private static final double AHEAD_M = 1.5;

  /** Further off its path than this, an entity has been moved, or its ID has passed to another. */
  private static final double MOVED_M = 100;

  /** A crystal may run slow by this share. */
  private static final double DRIFT = 1e-4;

  /** The share of the jitter that is still remembered after each state. */
  private static final float JITTER_KEPT = 0.95f;

  /** Three lags as close as this are not jitter. */
  private static final double STEADY_S = 0.001;

  private static final double NOISE_S = Nanos.toSeconds(SenderClock.STAMP_NOISE_NANOS);

  // In the entity's record: when its last stamp was made, its last two lags, and the recent jitter.
  private static final int STAMPED_AT = Entity.DATING;
  private static final int LAG_S = Entity.DATING + 8;
  private static final int EARLIER_LAG_S = Entity.DATING + 12;
  private static final int JITTER_S = Entity.DATING + 16;

  private final Poses pose = new Poses(1);
  private final Kinematics report = new Kinematics();

  /** Until a state has lagged, the last one was made when it arrived and nothing is remembered. */
  private static float remembered(Entity entity, int field) {
    return entity.has(Entity.DATED) ? Float.intBitsToFloat(entity.getInt(field)) : 0;
  }

  private static double sinceStampedS(Entity entity, long nowNanos) {
    return Nanos.toSeconds(
        nowNanos - entity.getLong(entity.has(Entity.DATED) ? STAMPED_AT : Entity.VALID_AT));
  }

  private static double stampedS(Entity entity, int stamp) {
    return Nanos.toSeconds(Timestamp.nanosBetween(Pdu.timestamp(entity.page, entity.at), stamp));
  }

  /** Whether the time between the last state and this one is what their stamps say. */
  static boolean keptItsInterval(Entity entity, int stamp, long nowNanos) {
    double lagS = sinceStampedS(entity, nowNanos) - stampedS(entity, stamp);
    return Math.abs(lagS - remembered(entity, LAG_S)) <= NOISE_S;
  }

  /** The lag of a new state. The entity must still hold the one before. */
  long lagNanos(Entity entity, Arrival state, long toleranceNanos) {
    int stamp = Pdu.timestamp(state.data, state.at);
    double lagS = sinceStampedS(entity, state.nowNanos) - stampedS(entity, stamp) * (1 + DRIFT);
    if (lagS > Nanos.toSeconds(toleranceNanos)) {
      entity.set(Entity.DATED, false);
      return 0;
    }
    boolean borneOut = false;
    if (lagS > 0) {
      double aheadS = secondsAhead(entity, state, state.nowNanos - Nanos.ofSeconds(lagS));
      // The position bears a lag out only if it is on the path, and the lag moves it measurably.
      double offPathM = Math.sqrt(pose.distanceSquared(0, report.x, report.y, report.z));
      if (offPathM > MOVED_M) {
        entity.set(Entity.DATED, false);
        return 0;
      }
      double lagM = lagS * Math.sqrt(squared(report.vx, report.vy, report.vz));
      borneOut = lagM > Math.max(2 * AHEAD_M, 2 * offPathM);
      lagS -= aheadS;
    }
    long lagNanos = Nanos.ofSeconds(withoutWhatLasts(entity, (float) Math.max(0, lagS)));
    entity.putLong(STAMPED_AT, state.nowNanos - lagNanos);
    // Otherwise a lag cannot be told from a step, and no more than the usual jitter is believed.
    return borneOut
        ? lagNanos
        : Math.min(lagNanos, Nanos.ofSeconds(2 * remembered(entity, JITTER_S)));
  }

  /** A report from further along the path is the newer one, whatever its stamp says. */
  boolean hasMovedOn(Entity entity, Arrival state) {
    double aheadS = secondsAhead(entity, state, entity.validAtNanos());
    return aheadS > 0 && Double.isFinite(aheadS);
  }

  /**
   * How much longer the entity must have travelled than until {@code nanos}, to be where it
   * reports; 0 if it is about there or short of it. Without motion nothing bears a stamp out, so
   * infinite.
   */
  private double secondsAhead(Entity entity, Arrival state, long nanos) {
    EntityStatePdu.read(state.data, state.at, report);
    entity.position(nanos, pose, 0);
    double speedSquared = squared(pose.vx[0], pose.vy[0], pose.vz[0]);
    if (speedSquared == 0) {
      return Double.POSITIVE_INFINITY;
    }
    double aheadS =
        ((report.x - pose.x[0]) * pose.vx[0]
                + (report.y - pose.y[0]) * pose.vy[0]
                + (report.z - pose.z[0]) * pose.vz[0])
            / speedSquared;
    double speed = Math.sqrt(Math.max(speedSquared, squared(report.vx, report.vy, report.vz)));
    return aheadS * speed > AHEAD_M ? aheadS : 0;
  }

  /**
   * Jitter comes and goes. A lag that three states in a row share, and that is far more than has
   * lately come and gone, is a change in the sender's time instead.
   */
  private static float withoutWhatLasts(Entity entity, float lagS) {
    float lastS = remembered(entity, LAG_S);
    float earlierS = remembered(entity, EARLIER_LAG_S);
    float jitterS = Math.max(remembered(entity, JITTER_S) * JITTER_KEPT, lastS - lagS);
    float least = Math.min(lagS, Math.min(lastS, earlierS));
    float most = Math.max(lagS, Math.max(lastS, earlierS));
    float lasting = most - least <= STEADY_S ? least : Math.max(0, least - 2 * jitterS);
    entity.set(Entity.DATED, true);
    entity.putInt(JITTER_S, Float.floatToRawIntBits(jitterS));
    entity.putInt(EARLIER_LAG_S, Float.floatToRawIntBits(lastS - lasting));
    entity.putInt(LAG_S, Float.floatToRawIntBits(lagS - lasting));
    return lagS - lasting;
  }

  private static double squared(double x, double y, double z) {
    return x * x + y * y + z * z;
  }
}
