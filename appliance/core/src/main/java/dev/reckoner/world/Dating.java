package dev.reckoner.world;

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

  /** A crystal may run slow by this share. */
  private static final double DRIFT = 1e-4;

  /** The share of the jitter that is still remembered after each state. */
  private static final float JITTER_KEPT = 0.95f;

  /** Three lags as close as this are not jitter. */
  private static final double STEADY_S = 0.001;

  private static final double NOISE_S = Nanos.toSeconds(SenderClock.STAMP_NOISE_NANOS);

  private final Poses pose = new Poses();

  /** Dates the entity's state by its arrival, and forgets its clock. */
  static void restart(Entity entity, long nowNanos) {
    entity.stampedAtNanos = nowNanos;
    entity.lagS = entity.earlierLagS = entity.jitterS = 0;
  }

  /** Whether the time between the last state and this one is what their stamps say. */
  static boolean keptItsInterval(Entity entity, int stamp, long nowNanos) {
    double lagS = Nanos.toSeconds(nowNanos - entity.stampedAtNanos) - stampedS(entity, stamp);
    return Math.abs(lagS - entity.lagS) <= NOISE_S;
  }

  private static double stampedS(Entity entity, int stamp) {
    return Nanos.toSeconds(Timestamp.nanosBetween(Pdu.timestamp(entity.pdu, 0), stamp));
  }

  /** The lag of a new state. The entity must still hold the one before. */
  long lagNanos(Entity entity, Kinematics report, int stamp, long toleranceNanos, long nowNanos) {
    double lagS =
        Nanos.toSeconds(nowNanos - entity.stampedAtNanos) - stampedS(entity, stamp) * (1 + DRIFT);
    if (lagS > Nanos.toSeconds(toleranceNanos)) {
      restart(entity, nowNanos);
      return 0;
    }
    boolean borneOut = false;
    if (lagS > 0) {
      double aheadS = secondsAhead(entity, report, nowNanos - Nanos.ofSeconds(lagS));
      // The position bears a lag out only if it is on the path, and the lag moves it measurably.
      double offPathM = Math.sqrt(pose.distanceSquared(0, report.x, report.y, report.z));
      double lagM = lagS * Math.sqrt(squared(report.vx, report.vy, report.vz));
      borneOut = lagM > Math.max(2 * AHEAD_M, 2 * offPathM);
      lagS -= aheadS;
    }
    long lagNanos = Nanos.ofSeconds(withoutWhatLasts(entity, (float) Math.max(0, lagS)));
    entity.stampedAtNanos = nowNanos - lagNanos;
    // Otherwise a lag cannot be told from a step, and no more than the usual jitter is believed.
    return borneOut ? lagNanos : Math.min(lagNanos, Nanos.ofSeconds(2 * entity.jitterS));
  }

  /**
   * How much longer the entity must have travelled than until {@code nanos}, to be where it
   * reports; 0 if it is about there or short of it. Without motion nothing bears a stamp out, so
   * infinite.
   */
  double secondsAhead(Entity entity, Kinematics report, long nanos) {
    entity.motion.position(nanos, pose, 0);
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
    float least = Math.min(lagS, Math.min(entity.lagS, entity.earlierLagS));
    float most = Math.max(lagS, Math.max(entity.lagS, entity.earlierLagS));
    entity.jitterS = Math.max(entity.jitterS * JITTER_KEPT, entity.lagS - lagS);
    float lasting = most - least <= STEADY_S ? least : Math.max(0, least - 2 * entity.jitterS);
    entity.earlierLagS = entity.lagS - lasting;
    entity.lagS = lagS - lasting;
    return entity.lagS;
  }

  private static double squared(double x, double y, double z) {
    return x * x + y * y + z * z;
  }
}
