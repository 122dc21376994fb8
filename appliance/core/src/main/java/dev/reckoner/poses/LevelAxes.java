package dev.reckoner.poses;

import static dev.reckoner.math.Fused.fmaf;

import dev.reckoner.math.EulerBatch;
import dev.reckoner.math.Loops;
import dev.reckoner.reckoning.Poses;

/**
 * The level axes at a batch of places, and the turn of velocities and attitudes into them. A place
 * is given by the tangents of two half angles, from which every sine and cosine follows by
 * arithmetic.
 */
final class LevelAxes {
  /** tan(latitude / 2). */
  final double[] north = new double[Poses.CAPACITY];

  /** tan(45° - |longitude| / 2). */
  final double[] across = new double[Poses.CAPACITY];

  /** The longitude's sign. */
  final double[] east = new double[Poses.CAPACITY];

  private final float[] sinLatitude = floats();
  private final float[] cosLatitude = floats();
  private final float[] sinLongitude = floats();
  private final float[] cosLongitude = floats();

  // Two quaternions, not to scale: the longitude about z, then -(latitude + 90°) about y.
  private final float[] cosYaw = floats();
  private final float[] sinYaw = floats();
  private final float[] cosPitch = floats();
  private final float[] sinPitch = floats();
  private final float[] tangent = floats();
  private final float[] sign = floats();

  private static float[] floats() {
    return new float[Poses.CAPACITY];
  }

  void set(int i, double latitudeDegrees, double longitudeDegrees) {
    double longitude = Math.IEEEremainder(longitudeDegrees, 360);
    north[i] = Math.tan(Math.toRadians(latitudeDegrees / 2));
    across[i] = Math.tan(Math.toRadians(45 - Math.abs(longitude) / 2));
    east[i] = longitude < 0 ? -1 : 1;
  }

  /** Call once the places have been set. */
  void prepare(int count) {
    Loops.narrow(north, tangent, count);
    doubleAngles(tangent, sinLatitude, cosLatitude, count);
    for (int i = 0; i < count; i++) {
      float sin = -1 - tangent[i];
      cosPitch[i] = 1 - tangent[i];
      sinPitch[i] = sin;
    }
    Loops.narrow(across, tangent, count);
    Loops.narrow(east, sign, count);
    doubleAngles(tangent, cosLongitude, sinLongitude, count);
    for (int i = 0; i < count; i++) {
      sinLongitude[i] *= sign[i];
    }
    for (int i = 0; i < count; i++) {
      float sin = sign[i] * (1 - tangent[i]);
      cosYaw[i] = 1 + tangent[i];
      sinYaw[i] = sin;
    }
  }

  private static void doubleAngles(float[] tangent, float[] sin, float[] cos, int count) {
    for (int i = 0; i < count; i++) {
      float t = tangent[i];
      float twiceCosSquared = 2 / fmaf(t, t, 1);
      sin[i] = t * twiceCosSquared;
      cos[i] = twiceCosSquared - 1;
    }
  }

  /** Velocities become east, north and up; attitudes become relative to level and facing north. */
  void turn(Poses poses, int count) {
    rotate(poses.vx, poses.vy, cosLongitude, sinLongitude, count);
    rotate(poses.vx, poses.vz, cosLatitude, sinLatitude, count);
    System.arraycopy(poses.vx, 0, tangent, 0, count);
    System.arraycopy(poses.vy, 0, poses.vx, 0, count);
    System.arraycopy(poses.vz, 0, poses.vy, 0, count);
    System.arraycopy(tangent, 0, poses.vz, 0, count);

    EulerBatch q = poses.attitudes;
    rotate(q.component(0), q.component(3), cosYaw, sinYaw, count);
    rotate(q.component(1), q.component(2), cosYaw, sinYaw, count);
    rotate(q.component(0), q.component(2), cosPitch, sinPitch, count);
    rotate(q.component(3), q.component(1), cosPitch, sinPitch, count);
  }

  private static void rotate(float[] a, float[] b, float[] cos, float[] sin, int count) {
    for (int i = 0; i < count; i++) {
      float turned = cos[i] * b[i] - sin[i] * a[i];
      a[i] = cos[i] * a[i] + sin[i] * b[i];
      b[i] = turned;
    }
  }
}
