package dev.reckoner.publish;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.frame.Shot;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;

/** Makes the Fire or Detonation PDU of a host's shot. */
final class ShotWriter {
  private final EntityTable table;
  private final MotionReader axes;
  private final Vector position = new Vector();
  private final Vector velocity = new Vector();
  private final Quaternion attitude = new Quaternion();
  private final Motion motion = new Motion();
  private final Poses pose = new Poses(1);

  ShotWriter(EntityTable table, MotionReader axes) {
    this.table = table;
    this.axes = axes;
  }

  /** {@code firer} is the shot's, in the exercise that it goes to. */
  byte[] write(Shot shot, long firer, int disVersion, FrameSettings port, long nowNanos) {
    WarfarePdu kind = shot.isDetonation() ? WarfarePdu.DETONATION : WarfarePdu.FIRE;
    axes.toEcefPosition(position.set(shot.x(), shot.y(), shot.z()), port);
    axes.toEcefVelocity(velocity.set(shot.vx(), shot.vy(), shot.vz()));
    byte[] pdu = kind.create(disVersion, firer, shot.event());
    Pdu.putTimestamp(pdu, 0, Timestamp.of(nowNanos, false));
    Pdu.putEntityId(pdu, WarfarePdu.TARGET, shot.target());
    Pdu.putEntityId(pdu, WarfarePdu.MUNITION, shot.munition());
    EntityStatePdu.putLocation(pdu, kind.locationAt, position.x, position.y, position.z);
    put(pdu, kind.velocityAt, velocity);
    kind.putDescriptor(
        pdu, shot.munitionType(), shot.warhead(), shot.fuse(), shot.quantity(), shot.rate());
    if (shot.isDetonation()) {
      pdu[WarfarePdu.DETONATION_RESULT] = (byte) shot.result();
      locateOnTarget(pdu, EntityKey.inExercise(EntityKey.exercise(firer), shot.target()), nowNanos);
    } else if (Float.isFinite(shot.rangeM()) && shot.rangeM() >= 0) {
      Bytes.putF32(pdu, WarfarePdu.FIRE_RANGE, shot.rangeM());
    } else {
      throw new BadMessageException("a range that is negative or not finite");
    }
    return pdu;
  }

  private void locateOnTarget(byte[] pdu, long key, long nowNanos) {
    Entity target = EntityKey.id(key) == 0 ? null : table.find(key);
    if (target != null) {
      target.prepare(motion).position(nowNanos, pose, 0);
      position.set(position.x - pose.x[0], position.y - pose.y[0], position.z - pose.z[0]);
      put(
          pdu,
          WarfarePdu.DETONATION_ON_TARGET,
          motion.attitude(nowNanos, attitude).invert().rotate(position));
    }
  }

  private static void put(byte[] pdu, int at, Vector value) {
    EntityStatePdu.putVector(pdu, at, (float) value.x, (float) value.y, (float) value.z);
  }
}
