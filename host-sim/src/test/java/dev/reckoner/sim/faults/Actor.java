package dev.reckoner.sim.faults;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;

/** The truth about one entity. It keeps near latitude 0, longitude 0. */
final class Actor {
  private static final double FIELD_M = 3000;
  private static final double CROSSING_S = 120;

  final long key;
  boolean alive = true;
  int appearance;
  long reportedAtNanos = -Nanos.NEVER;

  private final Kinematics motion = new Kinematics();
  private long validAtNanos;

  Actor(long key, Dice dice) {
    this.key = key;
    motion.algorithm = Algorithm.STATIC.number();
    jump(dice);
    if (!isParked(key)) {
      manoeuvre(dice, 0);
    }
  }

  static boolean isParked(long key) {
    return EntityKey.number(key) % 5 == 0;
  }

  static int version(long key) {
    return EntityKey.application(key) == 2 ? 6 : 7;
  }

  void jump(Dice dice) {
    motion.x = LocalFrame.SEMI_MAJOR_M + dice.within(100);
    motion.y = dice.within(FIELD_M);
    motion.z = dice.within(FIELD_M);
  }

  /** Heads for another place, by FPW, RPW, RVW or FVW. */
  void manoeuvre(Dice dice, long nowNanos) {
    bringTo(nowNanos);
    motion.algorithm = dice.from(2, 5);
    motion.vx = (float) ((LocalFrame.SEMI_MAJOR_M - motion.x) / CROSSING_S);
    motion.vy = (float) ((dice.within(FIELD_M) - motion.y) / CROSSING_S);
    motion.vz = (float) ((dice.within(FIELD_M) - motion.z) / CROSSING_S);
    motion.ay = motion.algorithm >= 4 ? (float) dice.within(1) : 0;
    motion.psi = (float) dice.within(Math.PI);
    motion.theta = (float) dice.within(Math.PI / 2);
    motion.r = (float) dice.within(0.5);
  }

  /** Carries on from where it was frozen. */
  void resume(long nowNanos) {
    validAtNanos = nowNanos;
  }

  void bringTo(long nanos) {
    Vector position = position(nanos);
    motion.vy += (float) (motion.ay * Nanos.toSeconds(nanos - validAtNanos));
    motion.x = position.x;
    motion.y = position.y;
    motion.z = position.z;
    validAtNanos = nanos;
  }

  Vector position(long nanos) {
    return reckon(motion, nanos - validAtNanos);
  }

  /** Dead reckoning in world axes, written apart from the box's own. */
  static Vector reckon(Kinematics from, long elapsedNanos) {
    double t = Nanos.toSeconds(elapsedNanos);
    return new Vector()
        .set(
            from.x + (from.vx + from.ax * t / 2) * t,
            from.y + (from.vy + from.ay * t / 2) * t,
            from.z + (from.vz + from.az * t / 2) * t);
  }

  byte[] report(long nowNanos) {
    bringTo(nowNanos);
    reportedAtNanos = nowNanos;
    byte[] pdu = Wire.state(version(key), key, motion, EntityKey.number(key) % 4 == 0);
    EntityStatePdu.setAppearanceBits(pdu, 0, appearance | (alive ? 0 : EntityStatePdu.DEACTIVATED));
    return pdu;
  }
}
