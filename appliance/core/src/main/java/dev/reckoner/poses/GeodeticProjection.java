package dev.reckoner.poses;

import static dev.reckoner.geodesy.LocalFrame.AXIS_RATIO;
import static dev.reckoner.geodesy.LocalFrame.ECCENTRICITY_SQUARED;
import static dev.reckoner.geodesy.LocalFrame.NEAR_SURFACE_M;
import static dev.reckoner.geodesy.LocalFrame.SEMI_MAJOR_M;
import static dev.reckoner.math.Fused.fma;

import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Loops;
import dev.reckoner.reckoning.Poses;

/**
 * Gives poses as latitude, longitude and height. It takes one step of Bowring's iteration for the
 * whole batch, and leaves the few places that need more to {@link LocalFrame}.
 */
final class GeodeticProjection implements Projection {
  private static final double OUTWARD_PULL_M = ECCENTRICITY_SQUARED * SEMI_MAJOR_M;
  private static final double NORTH_PULL_M = OUTWARD_PULL_M / AXIS_RATIO;
  private static final double TWICE_IN_DEGREES = Math.toDegrees(2);

  /** Gives a point on the axis longitude 0. */
  private static final double TINY_M = 1e-100;

  private final LevelAxes axes = new LevelAxes();
  private final LocalFrame frame = new LocalFrame();
  private final double[] fromAxis = new double[Poses.CAPACITY];
  private final double[] scale = new double[Poses.CAPACITY];
  private final double[] sin = new double[Poses.CAPACITY];
  private final double[] cos = new double[Poses.CAPACITY];
  private final double[] height = new double[Poses.CAPACITY];

  @Override
  public void apply(Poses poses, int count) {
    longitudes(poses.x, poses.y, count);
    normals(poses.z, count);
    latitudesAndHeights(poses.z, count);
    for (int i = 0; i < count; i++) {
      if (!(Math.abs(height[i]) <= NEAR_SURFACE_M)) {
        frame.setEcef(poses.x[i], poses.y[i], poses.z[i]);
        axes.set(i, frame.latitudeDegrees(), frame.longitudeDegrees());
        height[i] = frame.heightM();
      }
    }
    toDegrees(poses.x, poses.y, count);
    System.arraycopy(height, 0, poses.z, 0, count);
    axes.prepare(count);
    axes.turn(poses, count);
  }

  private void longitudes(double[] x, double[] y, int count) {
    double[] across = axes.across;
    double[] east = axes.east;
    for (int i = 0; i < count; i++) {
      double distance = Math.sqrt(fma(x[i], x[i], y[i] * y[i]));
      across[i] = (x[i] + TINY_M) / (distance + Math.abs(y[i]) + TINY_M);
      fromAxis[i] = distance;
    }
    for (int i = 0; i < count; i++) {
      east[i] = Math.max(-1, Math.min(1, fma(y[i] * Double.MAX_VALUE, Double.MAX_VALUE, 1)));
    }
  }

  /**
   * Leaves the direction of the surface's normal in {@link #sin} and {@link #cos}, not to scale.
   */
  private void normals(double[] z, int count) {
    for (int i = 0; i < count; i++) {
      double outward = fromAxis[i] * AXIS_RATIO;
      double squared = fma(z[i], z[i], outward * outward);
      scale[i] = squared * Math.sqrt(squared);
    }
    for (int i = 0; i < count; i++) {
      sin[i] = z[i] * fma(NORTH_PULL_M * z[i], z[i], scale[i]);
    }
    for (int i = 0; i < count; i++) {
      cos[i] =
          fromAxis[i]
              * fma(
                  -OUTWARD_PULL_M * AXIS_RATIO * AXIS_RATIO * AXIS_RATIO * fromAxis[i],
                  fromAxis[i],
                  scale[i]);
    }
  }

  private void latitudesAndHeights(double[] z, int count) {
    double[] north = axes.north;
    for (int i = 0; i < count; i++) {
      double length = Math.sqrt(fma(sin[i], sin[i], cos[i] * cos[i]));
      height[i] = 1 / (length * (length + cos[i]));
      scale[i] = length;
    }
    // That one division serves for both the half angle and the unit length.
    for (int i = 0; i < count; i++) {
      double perLength = height[i] * (scale[i] + cos[i]);
      north[i] = sin[i] * scale[i] * height[i];
      scale[i] = perLength;
    }
    for (int i = 0; i < count; i++) {
      height[i] = fma(fromAxis[i], cos[i], z[i] * sin[i]) * scale[i];
    }
    for (int i = 0; i < count; i++) {
      double sinLatitude = sin[i] * scale[i];
      double e = ECCENTRICITY_SQUARED * sinLatitude * sinLatitude;
      // The series of the square root of 1 - e, to 3 µm.
      height[i] -=
          SEMI_MAJOR_M * fma(fma(fma(fma(-5.0 / 128, e, -1.0 / 16), e, -1.0 / 8), e, -0.5), e, 1);
    }
  }

  private void toDegrees(double[] latitude, double[] longitude, int count) {
    double[] east = axes.east;
    Loops.arctangents(axes.north, latitude, count);
    Loops.arctangents(axes.across, longitude, count);
    for (int i = 0; i < count; i++) {
      latitude[i] = Math.max(-90, Math.min(90, latitude[i] * TWICE_IN_DEGREES));
    }
    for (int i = 0; i < count; i++) {
      longitude[i] = east[i] * Math.max(0, Math.min(180, fma(longitude[i], -TWICE_IN_DEGREES, 90)));
    }
  }
}
