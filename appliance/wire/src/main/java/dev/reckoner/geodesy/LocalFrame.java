package dev.reckoner.geodesy;

import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Trig;
import dev.reckoner.math.Vector;

/** A place on the WGS-84 earth, with the north, east and down axes there. Mutable, for reuse. */
public final class LocalFrame {
  public static final double SEMI_MAJOR_M = 6_378_137;

  public static final double AXIS_RATIO = 1 - 1 / 298.257223563;
  public static final double ECCENTRICITY_SQUARED = 1 - AXIS_RATIO * AXIS_RATIO;

  /** Within this height of the surface, one step of Bowring's iteration is good to 0.1 mm. */
  public static final double NEAR_SURFACE_M = 80_000;

  private static final int STEPS_ELSEWHERE = 8;

  /** The place in ECEF. */
  public final Vector origin = new Vector();

  private double sinLatitude, cosLatitude, sinLongitude, cosLongitude, heightM;

  public LocalFrame setGeodetic(double latitudeDegrees, double longitudeDegrees, double heightM) {
    sinLatitude = Math.sin(Math.toRadians(latitudeDegrees));
    cosLatitude = Math.cos(Math.toRadians(latitudeDegrees));
    sinLongitude = Math.sin(Math.toRadians(longitudeDegrees));
    cosLongitude = Math.cos(Math.toRadians(longitudeDegrees));
    this.heightM = heightM;
    double normalM = SEMI_MAJOR_M / Math.sqrt(1 - ECCENTRICITY_SQUARED * sinLatitude * sinLatitude);
    double fromAxisM = (normalM + heightM) * cosLatitude;
    origin.set(
        fromAxisM * cosLongitude,
        fromAxisM * sinLongitude,
        (normalM * (1 - ECCENTRICITY_SQUARED) + heightM) * sinLatitude);
    return this;
  }

  /** Any finite point gives a finite place, the earth's centre included. */
  public LocalFrame setEcef(double x, double y, double z) {
    origin.set(x, y, z);
    double fromAxisM = Math.sqrt(x * x + y * y);
    boolean onAxis = fromAxisM < 1e-12;
    double perFromAxis = 1 / fromAxisM;
    cosLongitude = onAxis ? 1 : x * perFromAxis;
    sinLongitude = onAxis ? 0 : y * perFromAxis;
    // The tiny term stands the exact centre under the north pole.
    refine(fromAxisM, z, Math.copySign(Math.abs(z) + 1e-30, z), fromAxisM * AXIS_RATIO);
    for (int step = 0; step < STEPS_ELSEWHERE && Math.abs(heightM) > NEAR_SURFACE_M; step++) {
      refine(fromAxisM, z, sinLatitude * AXIS_RATIO, cosLatitude);
    }
    return this;
  }

  /** One step of Bowring's iteration, from a reduced latitude given as a direction. */
  private void refine(double fromAxisM, double z, double north, double outward) {
    double squared = north * north + outward * outward;
    double cubed = squared * Math.sqrt(squared);
    double rise =
        z * cubed + ECCENTRICITY_SQUARED * SEMI_MAJOR_M / AXIS_RATIO * north * north * north;
    // Within 43 km of the centre the nearest surface is toward a pole, and the step overshoots.
    double run =
        Math.max(
            fromAxisM * cubed - ECCENTRICITY_SQUARED * SEMI_MAJOR_M * outward * outward * outward,
            0);
    if (run == 0) {
      rise = Math.copySign(1, north);
    }
    double perLength = 1 / Math.sqrt(rise * rise + run * run);
    sinLatitude = rise * perLength;
    cosLatitude = run * perLength;
    heightM =
        fromAxisM * cosLatitude
            + z * sinLatitude
            - SEMI_MAJOR_M * Math.sqrt(1 - ECCENTRICITY_SQUARED * sinLatitude * sinLatitude);
  }

  public double latitudeDegrees() {
    return Math.toDegrees(Trig.atan2(sinLatitude, cosLatitude));
  }

  public double longitudeDegrees() {
    return Math.toDegrees(Trig.atan2(sinLongitude, cosLongitude));
  }

  /** Height above the ellipsoid. */
  public double heightM() {
    return heightM;
  }

  /** Rotates a direction in place, from ECEF to east, north and up. */
  public Vector toEastNorthUp(Vector v) {
    double outward = cosLongitude * v.x + sinLongitude * v.y;
    return v.set(
        cosLongitude * v.y - sinLongitude * v.x,
        cosLatitude * v.z - sinLatitude * outward,
        cosLatitude * outward + sinLatitude * v.z);
  }

  /** Rotates a direction in place, from east, north and up to ECEF. */
  public Vector fromEastNorthUp(Vector v) {
    double outward = cosLatitude * v.z - sinLatitude * v.y;
    return v.set(
        cosLongitude * outward - sinLongitude * v.x,
        sinLongitude * outward + cosLongitude * v.x,
        cosLatitude * v.y + sinLatitude * v.z);
  }

  /** The ECEF attitude of a body here that is level and faces north. */
  public Quaternion levelAttitude(Quaternion into) {
    // Longitude about z, then -(latitude + 90°) about y. Each pair is a half angle, not to scale.
    boolean nearGreenwich = cosLongitude >= 0;
    double cosYaw = nearGreenwich ? 1 + cosLongitude : sinLongitude;
    double sinYaw = nearGreenwich ? sinLongitude : 1 - cosLongitude;
    double cosPitch = 1 + cosLatitude - sinLatitude;
    double sinPitch = -(1 + cosLatitude + sinLatitude);
    double scale =
        1
            / Math.sqrt(
                (cosYaw * cosYaw + sinYaw * sinYaw) * (cosPitch * cosPitch + sinPitch * sinPitch));
    cosYaw *= scale;
    sinYaw *= scale;
    return into.set(cosYaw * cosPitch, -sinYaw * sinPitch, cosYaw * sinPitch, sinYaw * cosPitch);
  }
}
