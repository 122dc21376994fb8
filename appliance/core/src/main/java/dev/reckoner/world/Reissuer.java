package dev.reckoner.world;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.PartFormat;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.reckoning.DeadReckoner;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import java.util.Arrays;

/** Writes an entity's state as its sender would have at a later time. */
public final class Reissuer {
  private final DeadReckoner reckoner = new DeadReckoner();
  private final Poses pose = new Poses(1);
  private final Motion motion = new Motion();
  private final Kinematics state = new Kinematics();
  private final Quaternion turn = new Quaternion();
  private final Vector vector = new Vector();

  /**
   * Writes an Entity State PDU valid at {@code nanos} to the start of {@code out}; returns its
   * length.
   */
  public int write(Entity entity, long nanos, byte[] out) {
    int length = bringForward(entity, nanos, out);
    if (entity.partsMove() && entity.partFormat() == PartFormat.UNSURE) {
      // A value written in the wrong format would be nonsense to a host on the sender's library.
      System.arraycopy(
          entity.records(), 0, out, EntityStatePdu.BYTES, length - EntityStatePdu.BYTES);
    }
    Pdu.putTimestamp(
        out,
        0,
        Timestamp.plus(
            entity.getInt(Entity.ANCHOR_STAMP), nanos - entity.getLong(Entity.ANCHOR_NANOS)));
    Pdu.putLength(out, 0, length);
    Pdu.putCoupled(out, 0, false);
    if (entity.isHeld()) {
      // The rates go too, for hosts that ignore the frozen bit.
      EntityStatePdu.setAppearanceBits(out, 0, EntityStatePdu.FROZEN);
      EntityStatePdu.read(out, 0, state);
      state.stop();
      EntityStatePdu.write(out, 0, state);
    }
    return length;
  }

  /** Copies the entity's PDU to {@code out}, with its motion reckoned. */
  int bringForward(Entity entity, long nanos, byte[] out) {
    int length = bringPartsForward(entity, nanos, out);
    if (!entity.prepare(motion).moves()) {
      return length;
    }
    EntityStatePdu.read(out, 0, state);
    reckoner.reckon(motion, nanos, pose);
    state.x = pose.x[0];
    state.y = pose.y[0];
    state.z = pose.z[0];
    state.psi = pose.psi[0];
    state.theta = pose.theta[0];
    state.phi = pose.phi[0];
    if (Algorithm.usesBodyAxes(state.algorithm)) {
      advanceBodyRates(
          Nanos.toSeconds(nanos - motion.validAtNanos()),
          entity.has(Entity.TOTAL_ACCELERATION) ? 1 : 0);
    } else {
      state.vx = pose.vx[0];
      state.vy = pose.vy[0];
      state.vz = pose.vz[0];
    }
    EntityStatePdu.write(out, 0, state);
    if (Pdu.version(out, 0) == 7) {
      // These would repeat the old orientation.
      Arrays.fill(out, EntityStatePdu.OTHER_PARAMETERS, EntityStatePdu.ACCELERATION, (byte) 0);
    }
    return length;
  }

  /** As {@link #bringForward}, but only the articulated parts move. */
  static int bringPartsForward(Entity entity, long nanos, byte[] out) {
    int length = entity.copyTo(out);
    for (int record = 0; entity.partsMove() && record < entity.recordCount(); record++) {
      int at = EntityStatePdu.recordOffset(record);
      if (entity.partRate(record) != 0) {
        entity.partFormat().putValue(out, at, entity.partValue(record, nanos));
      }
    }
    return length;
  }

  private void advanceBodyRates(double seconds, int centripetalOnWire) {
    state.addCentripetal(-centripetalOnWire);
    double rampS = Algorithm.accelerates(state.algorithm) ? seconds : 0;
    // Where the attitude is fixed, the path turns without the body, so the rates turn within it.
    double turnS = Algorithm.rotates(state.algorithm) ? 0 : seconds;
    turn.setRotationVector(state.p * turnS, state.q * turnS, state.r * turnS);
    turn.rotate(
        vector.set(
            state.vx + rampS * state.ax, state.vy + rampS * state.ay, state.vz + rampS * state.az));
    state.vx = (float) vector.x;
    state.vy = (float) vector.y;
    state.vz = (float) vector.z;
    turn.rotate(vector.set(state.ax, state.ay, state.az));
    state.ax = (float) vector.x;
    state.ay = (float) vector.y;
    state.az = (float) vector.z;
    state.addCentripetal(centripetalOnWire);
  }
}
