package dev.reckoner.sim.exercise.extract;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.math.EulerBatch;
import dev.reckoner.math.Quaternion;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import java.util.List;

/** The table of tracks, in which a row is one entity's state at one time. */
final class TrackRows extends Rows {
  private static final int ANGLE_DECIMALS = 4;

  /** So that no heading is rounded up to 360. */
  private static final double LEAST_HEADING_DEGREES = -0.00005;

  private final Motion motion = new Motion();
  private final Poses pose = new Poses(1);
  private final Quaternion attitude = new Quaternion();
  private final Quaternion levelAttitude = new Quaternion();
  private final EulerBatch angles = new EulerBatch(1);

  TrackRows(Sheet sheet) {
    super(
        sheet,
        List.of(
            List.of("id", "marking", "type", "force"),
            PLACE_HEADINGS,
            List.of("heading_deg", "pitch_deg", "roll_deg", "appearance", "deactivated")));
  }

  /** Adds the entity as it is reckoned to be at that time. A final report does not move. */
  void add(Entity entity, long nanos, boolean deactivated) {
    beginRow(nanos, entity.key());
    sheet.text(EntityKey.format(entity.key()));
    sheet.text(entity.marking());
    sheet.text(EntityType.format(entity.type()));
    sheet.integer(entity.force());

    entity.prepare(motion).position(nanos, pose, 0);
    place(pose.x[0], pose.y[0], pose.z[0], pose.vx[0], pose.vy[0], pose.vz[0]);
    motion.attitude(nanos, attitude);
    angles.set(0, attitude.setProduct(level.levelAttitude(levelAttitude).invert(), attitude));
    angles.solve(1);
    double headingDegrees = Math.toDegrees(angles.psi[0]);
    sheet.number(
        headingDegrees + (headingDegrees < LEAST_HEADING_DEGREES ? 360 : 0), ANGLE_DECIMALS);
    sheet.number(Math.toDegrees(angles.theta[0]), ANGLE_DECIMALS);
    sheet.number(Math.toDegrees(angles.phi[0]), ANGLE_DECIMALS);
    sheet.integer(
        Integer.toUnsignedLong(EntityStatePdu.appearance(entity.data(), entity.offset())));
    sheet.integer(deactivated ? 1 : 0);
    sheet.endRow();
  }
}
