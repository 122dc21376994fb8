package dev.reckoner.dis;

import org.jspecify.annotations.Nullable;

/** The most that a report may claim. Generous: they stop garbage, not fast or far entities. */
public final class MotionBounds {
  public static final double POSITION_M = 1e10;
  public static final float SPEED_M_PER_S = 1e6f;
  public static final float ACCELERATION_M_PER_S2 = 1e7f;
  public static final float ANGLE_RAD = 1e6f;
  public static final float TURN_RAD_PER_S = 1e5f;

  private MotionBounds() {}

  /** Checks an Entity State PDU, whose motion has been read into {@code report}. */
  public static @Nullable Defect check(Kinematics report, byte[] data, int at) {
    double position = Math.abs(report.x) + Math.abs(report.y) + Math.abs(report.z);
    float speed = sum(report.vx, report.vy, report.vz);
    float acceleration = sum(report.ax, report.ay, report.az);
    float angle = sum(report.psi, report.theta, report.phi);
    float turn = sum(report.p, report.q, report.r);
    // NaN fails every comparison, so one test covers both defects.
    if (!(position <= POSITION_M
        && speed <= SPEED_M_PER_S
        && acceleration <= ACCELERATION_M_PER_S2
        && angle <= ANGLE_RAD
        && turn <= TURN_RAD_PER_S)) {
      return Double.isFinite(position + speed + acceleration + angle + turn)
          ? Defect.OUT_OF_BOUNDS
          : Defect.NOT_FINITE;
    }
    int end = at + EntityStatePdu.length(data, at);
    for (int record = at + EntityStatePdu.BYTES; record < end; record += VariableRecord.BYTES) {
      if (VariableRecord.isArticulated(data, record)
          && !Float.isFinite(VariableRecord.value(data, record))) {
        return Defect.NOT_FINITE;
      }
    }
    return null;
  }

  private static float sum(float x, float y, float z) {
    return Math.abs(x) + Math.abs(y) + Math.abs(z);
  }
}
