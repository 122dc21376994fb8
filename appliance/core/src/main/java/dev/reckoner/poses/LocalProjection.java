package dev.reckoner.poses;

import static dev.reckoner.math.Fused.fma;

import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.geodesy.Place;
import dev.reckoner.math.Vector;
import dev.reckoner.reckoning.Poses;

/** Gives poses in metres east, north and up of one origin. */
final class LocalProjection implements Projection {
  private final LevelAxes axes = new LevelAxes();
  private final Vector origin;

  // Where each ECEF axis points, in east, north and up.
  private final Vector xAxis;
  private final Vector yAxis;
  private final Vector zAxis;

  private final double[] x = new double[Poses.CAPACITY];
  private final double[] y = new double[Poses.CAPACITY];
  private final double[] z = new double[Poses.CAPACITY];

  LocalProjection(Place place) {
    LocalFrame frame = place.frame();
    origin = frame.origin;
    xAxis = frame.toEastNorthUp(new Vector().set(1, 0, 0));
    yAxis = frame.toEastNorthUp(new Vector().set(0, 1, 0));
    zAxis = frame.toEastNorthUp(new Vector().set(0, 0, 1));
    for (int i = 0; i < Poses.CAPACITY; i++) {
      axes.set(i, place.latitudeDegrees(), place.longitudeDegrees());
    }
    axes.prepare(Poses.CAPACITY);
  }

  @Override
  public void apply(Poses poses, int count) {
    subtract(poses.x, origin.x, x, count);
    subtract(poses.y, origin.y, y, count);
    subtract(poses.z, origin.z, z, count);
    combine(xAxis.x, yAxis.x, zAxis.x, poses.x, count);
    combine(xAxis.y, yAxis.y, zAxis.y, poses.y, count);
    combine(xAxis.z, yAxis.z, zAxis.z, poses.z, count);
    axes.turn(poses, count);
  }

  private static void subtract(double[] in, double value, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = in[i] - value;
    }
  }

  private void combine(double ofX, double ofY, double ofZ, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = fma(ofX, x[i], fma(ofY, y[i], ofZ * z[i]));
    }
  }
}
