package dev.reckoner.publish;

import static java.lang.Math.cos;
import static java.lang.Math.sin;

import dev.reckoner.frame.Coordinates;
import dev.reckoner.geodesy.Place;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An aircraft that circles at a steady bank, in the plane that touches the earth under it. It gives
 * its pose in any axes, worked out with matrices and none of the box's geodesy.
 */
public record Orbit(double radiusM, double speedMps) {
  public static final Place CENTRE = new Place(36, -117, 3000);

  private static final double BANK = -0.5;
  private static final double A = 6_378_137;
  private static final double E2 = 6.694_379_990_14e-3;
  private static final double LATITUDE = Math.toRadians(CENTRE.latitudeDegrees());
  private static final double LONGITUDE = Math.toRadians(CENTRE.longitudeDegrees());
  private static final double[][] PLANE = northEastDown(LATITUDE, LONGITUDE);

  public double periodS() {
    return 2 * Math.PI * radiusM / speedMps;
  }

  private double angle(double timeS) {
    return timeS * speedMps / radiusM;
  }

  /** A derivative of the offset from the centre, in ECEF. */
  private double[] offset(double timeS, int derivative) {
    double size = radiusM * Math.pow(speedMps / radiusM, derivative);
    double angle = angle(timeS) + derivative * Math.PI / 2;
    return times(PLANE, size * sin(angle), size * cos(angle), 0);
  }

  public double[] ecef(double timeS) {
    double normalM = normalM(LATITUDE);
    double[] at = offset(timeS, 0);
    at[0] += (normalM + CENTRE.heightM()) * cos(LATITUDE) * cos(LONGITUDE);
    at[1] += (normalM + CENTRE.heightM()) * cos(LATITUDE) * sin(LONGITUDE);
    at[2] += (normalM * (1 - E2) + CENTRE.heightM()) * sin(LATITUDE);
    return at;
  }

  /** From body axes to ECEF. */
  private double[][] attitude(double timeS) {
    return times(PLANE, euler(-angle(timeS), 0, BANK));
  }

  /** How far DIS angles are from the truth, in degrees. */
  public double degreesOff(double timeS, double psi, double theta, double phi) {
    double[][] turn = times(inverse(attitude(timeS)), euler(psi, theta, phi));
    return Math.toDegrees(Math.acos(Math.min(1, (turn[0][0] + turn[1][1] + turn[2][2] - 1) / 2)));
  }

  public double metresOff(double timeS, double x, double y, double z) {
    double[] at = ecef(timeS);
    return Math.hypot(x - at[0], Math.hypot(y - at[1], z - at[2]));
  }

  /** The pose of entity 1, with the rates that the bits of {@code given} name. */
  public Own pose(Coordinates axes, double timeS, int given) {
    double[] position = ecef(timeS);
    double[][] level = null;
    if (axes == Coordinates.LOCAL) {
      level = PLANE;
      position = inAxes(level, offset(timeS, 0));
    } else if (axes == Coordinates.GEODETIC) {
      position = geodetic(position);
      level = northEastDown(Math.toRadians(position[0]), Math.toRadians(position[1]));
    }
    double[][] m = level == null ? attitude(timeS) : times(inverse(level), attitude(timeS));
    return Own.pose(1, timeS, position)
        .orientation(
            Math.atan2(m[1][0], m[0][0]), -Math.asin(m[2][0]), Math.atan2(m[2][1], m[2][2]))
        .velocity(inAxes(level, offset(timeS, 1)))
        .acceleration(inAxes(level, offset(timeS, 2)))
        .angularVelocity(times(inverse(euler(0, 0, BANK)), 0, 0, -speedMps / radiusM))
        .u8(8, given)
        .floats(60, (given & 1) == 0 ? new double[] {Double.NaN} : new double[0]);
  }

  private static double[] inAxes(double[][] level, double[] ecef) {
    if (level == null) {
      return ecef;
    }
    double[] ned = times(inverse(level), ecef);
    return new double[] {ned[1], ned[0], -ned[2]};
  }

  private static double[] geodetic(double[] ecef) {
    double fromAxisM = Math.hypot(ecef[0], ecef[1]);
    double latitude = LATITUDE;
    for (int step = 0; step < 10; step++) {
      latitude = Math.atan2(ecef[2] + E2 * normalM(latitude) * sin(latitude), fromAxisM);
    }
    return new double[] {
      Math.toDegrees(latitude),
      Math.toDegrees(Math.atan2(ecef[1], ecef[0])),
      fromAxisM / cos(latitude) - normalM(latitude)
    };
  }

  private static double normalM(double latitude) {
    return A / Math.sqrt(1 - E2 * sin(latitude) * sin(latitude));
  }

  private static double[][] northEastDown(double latitude, double longitude) {
    return euler(longitude, -latitude - Math.PI / 2, 0);
  }

  private static double[][] euler(double psi, double theta, double phi) {
    double[][] yaw = {{cos(psi), -sin(psi), 0}, {sin(psi), cos(psi), 0}, {0, 0, 1}};
    double[][] pitch = {{cos(theta), 0, sin(theta)}, {0, 1, 0}, {-sin(theta), 0, cos(theta)}};
    double[][] roll = {{1, 0, 0}, {0, cos(phi), -sin(phi)}, {0, sin(phi), cos(phi)}};
    return times(times(yaw, pitch), roll);
  }

  private static double[][] inverse(double[][] m) {
    return IntStream.range(0, 3)
        .mapToObj(i -> new double[] {m[0][i], m[1][i], m[2][i]})
        .toArray(double[][]::new);
  }

  private static double[] times(double[][] m, double... v) {
    return Stream.of(m).mapToDouble(row -> row[0] * v[0] + row[1] * v[1] + row[2] * v[2]).toArray();
  }

  private static double[][] times(double[][] a, double[][] b) {
    double[][] columns = inverse(b);
    return Stream.of(a).map(row -> times(columns, row)).toArray(double[][]::new);
  }
}
