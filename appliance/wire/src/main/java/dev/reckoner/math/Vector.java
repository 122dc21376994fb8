package dev.reckoner.math;

/** Three mutable components. */
public final class Vector {
  public double x, y, z;

  public Vector set(double x, double y, double z) {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  public Vector set(Vector other) {
    return set(other.x, other.y, other.z);
  }

  public Vector addScaled(Vector other, double factor) {
    return set(x + factor * other.x, y + factor * other.y, z + factor * other.z);
  }

  public double dot(Vector other) {
    return x * other.x + y * other.y + z * other.z;
  }

  public double length() {
    return Math.sqrt(x * x + y * y + z * z);
  }

  public double distanceSquaredTo(double otherX, double otherY, double otherZ) {
    double dx = x - otherX;
    double dy = y - otherY;
    double dz = z - otherZ;
    return dx * dx + dy * dy + dz * dz;
  }
}
