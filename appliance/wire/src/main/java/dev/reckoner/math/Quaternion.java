package dev.reckoner.math;

/** A mutable unit quaternion: the rotation that takes body axes to the world's. */
public final class Quaternion {
  public double w = 1;
  public double x, y, z;

  /** Sets this to ψ about z, then θ about the new y, then φ about the new x. */
  public Quaternion setEuler(double psi, double theta, double phi) {
    double halfPsi = Trig.halfAngle(psi * Trig.TURNS_PER_RADIAN);
    double halfTheta = Trig.halfAngle(theta * Trig.TURNS_PER_RADIAN);
    double halfPhi = Trig.halfAngle(phi * Trig.TURNS_PER_RADIAN);
    double sinPsi = Trig.sin(halfPsi);
    double cosPsi = Trig.cos(halfPsi);
    double sinTheta = Trig.sin(halfTheta);
    double cosTheta = Trig.cos(halfTheta);
    double sinPhi = Trig.sin(halfPhi);
    double cosPhi = Trig.cos(halfPhi);
    double cc = cosPsi * cosTheta;
    double ss = sinPsi * sinTheta;
    double cs = cosPsi * sinTheta;
    double sc = sinPsi * cosTheta;
    return set(
        cc * cosPhi + ss * sinPhi,
        cc * sinPhi - ss * cosPhi,
        cs * cosPhi + sc * sinPhi,
        sc * cosPhi - cs * sinPhi);
  }

  /** Sets this to a turn about the given vector, by its length in radians. */
  public Quaternion setRotationVector(double rx, double ry, double rz) {
    double angle = Math.sqrt(rx * rx + ry * ry + rz * rz);
    double half = Trig.halfAngle(angle * Trig.TURNS_PER_RADIAN);
    double scale = angle == 0 ? 0 : Trig.sin(half) / angle;
    return set(Trig.cos(half), rx * scale, ry * scale, rz * scale);
  }

  /** The shortest turn that gives this rotation: its axis, times its angle in radians. */
  public Vector rotationVector(Vector into) {
    double sine = Math.sqrt(x * x + y * y + z * z);
    double scale = sine == 0 ? 0 : Math.copySign(2 * Trig.atan2(sine, Math.abs(w)) / sine, w);
    return into.set(x * scale, y * scale, z * scale);
  }

  public Quaternion set(Quaternion other) {
    return set(other.w, other.x, other.y, other.z);
  }

  public Quaternion set(double w, double x, double y, double z) {
    this.w = w;
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** Sets this to {@code a} followed, in its own axes, by {@code b}. Either may be this. */
  public Quaternion setProduct(Quaternion a, Quaternion b) {
    return set(
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w);
  }

  public Quaternion invert() {
    return set(w, -x, -y, -z);
  }

  /** Rotates {@code v} in place, from body axes to the world's. */
  public Vector rotate(Vector v) {
    double tx = 2 * (y * v.z - z * v.y);
    double ty = 2 * (z * v.x - x * v.z);
    double tz = 2 * (x * v.y - y * v.x);
    return v.set(
        v.x + w * tx + (y * tz - z * ty),
        v.y + w * ty + (z * tx - x * tz),
        v.z + w * tz + (x * ty - y * tx));
  }

  /** The angle in radians of the shortest turn from this attitude to the other. */
  public double angleTo(Quaternion other) {
    double apart = distanceSquared(other);
    return 4 * Trig.atan2(Math.sqrt(apart), Math.sqrt(4 - apart));
  }

  /** The same but cheaper: 1% low at a radian, and 10% low at a half turn. */
  public double roughAngleTo(Quaternion other) {
    return 2 * Math.sqrt(distanceSquared(other));
  }

  private double distanceSquared(Quaternion other) {
    double sign = Math.copySign(1, w * other.w + x * other.x + y * other.y + z * other.z);
    double dw = w - sign * other.w;
    double dx = x - sign * other.x;
    double dy = y - sign * other.y;
    double dz = z - sign * other.z;
    return dw * dw + dx * dx + dy * dy + dz * dz;
  }
}
