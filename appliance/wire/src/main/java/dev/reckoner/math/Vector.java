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
