package dev.reckoner.dis;

import org.jspecify.annotations.Nullable;

/** The most that a report may claim. Generous: they stop garbage, not fast or far entities. */
public final class MotionBounds {
  public static final double POSITION_M = 1e10;
  public static final float SPEED_M_PER_S = 1e6f;
  public static final float ACCELERATION_M_PER_S2 = 1e7f;
  public static final float ANGLE_RAD = 1e6f;
  public static final float TURN_RAD_PER_S = 1e5f;

  private static final double NO_PLACE_M = 1000;

  private MotionBounds() {}

  /** Whether the three doubles here are finite, and within the bound. */
  public static boolean isSoundLocation(byte[] data, int at) {
    return distanceBoundM(data, at) <= POSITION_M;
  }

  /** Whether a sound location is set: senders that have none give about the earth's centre. */
  public static boolean isPlace(byte[] data, int at) {
    return distanceBoundM(data, at) > NO_PLACE_M;
  }

  private static double distanceBoundM(byte[] data, int at) {
    return Math.abs(Bytes.f64(data, at))
        + Math.abs(Bytes.f64(data, at + 8))
        + Math.abs(Bytes.f64(data, at + 16));
  }

  /** Checks an Entity State PDU. */
  public static @Nullable Defect check(byte[] data, int at) {
    Defect defect = isUsual(data, at) ? null : checkClosely(data, at);
    int end = at + EntityStatePdu.length(data, at);
    for (int record = at + EntityStatePdu.BYTES;
        defect == null && record < end;
        record += VariableRecord.BYTES) {
      if (VariableRecord.isArticulated(data, record)
          && !Float.isFinite(VariableRecord.value(data, record))) {
        defect = Defect.NOT_FINITE;
      }
    }
    return defect;
  }

  /**
   * Whether every float is under 2¹⁵ and every double under 2³¹, which is within all the bounds.
   * Adding a margin to a number's bits, without the sign, carries into the sign's place if it is
   * larger.
   */
  private static boolean isUsual(byte[] data, int at) {
    long floats =
        largeFloats(data, at + EntityStatePdu.VELOCITY)
            | largeFloats(data, at + EntityStatePdu.VELOCITY + 4)
            | largeFloats(data, at + EntityStatePdu.ORIENTATION)
            | largeFloats(data, at + EntityStatePdu.ORIENTATION + 4)
            | largeFloats(data, at + EntityStatePdu.ACCELERATION)
            | largeFloats(data, at + EntityStatePdu.ACCELERATION + 8)
            | largeFloats(data, at + EntityStatePdu.ACCELERATION + 16);
    long doubles =
        largeDouble(data, at + EntityStatePdu.LOCATION)
            | largeDouble(data, at + EntityStatePdu.LOCATION + 8)
            | largeDouble(data, at + EntityStatePdu.LOCATION + 16);
    return (floats & 0x8000_0000_8000_0000L) == 0 && doubles >= 0;
  }

  private static long largeFloats(byte[] data, int at) {
    return (Bytes.i64(data, at) & 0x7FFF_FFFF_7FFF_FFFFL) + 0x3900_0000_3900_0000L;
  }

  private static long largeDouble(byte[] data, int at) {
    return (Bytes.i64(data, at) & Long.MAX_VALUE) + 0x3E20_0000_0000_0000L;
  }

  private static @Nullable Defect checkClosely(byte[] data, int at) {
    Kinematics report = new Kinematics();
    EntityStatePdu.read(data, at, report);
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
    return null;
  }

  private static float sum(float x, float y, float z) {
    return Math.abs(x) + Math.abs(y) + Math.abs(z);
  }
}
