package dev.reckoner.sim.model;

import dev.reckoner.math.Nanos;
import dev.reckoner.sending.TrueState;

/**
 * East = a cos ωt and north = b sin ωt. With equal radii it is a circle at constant speed;
 * otherwise the speed given is the mean, and the tight ends are taken more slowly.
 */
public final class Ellipse implements Route {
  private final double eastRadiusM;
  private final double northRadiusM;
  private final double radiansPerS;

  public Ellipse(double eastRadiusM, double northRadiusM, double meanSpeedMps) {
    this.eastRadiusM = eastRadiusM;
    this.northRadiusM = northRadiusM;
    // Ramanujan's second approximation of the perimeter.
    double sum = eastRadiusM + northRadiusM;
    double h = 3 * Math.pow((eastRadiusM - northRadiusM) / sum, 2);
    double perimeterM = Math.PI * sum * (1 + h / (10 + Math.sqrt(4 - h)));
    radiansPerS = 2 * Math.PI * meanSpeedMps / perimeterM;
  }

  @Override
  public long durationNanos() {
    return Nanos.ofSeconds(2 * Math.PI / radiansPerS);
  }

  @Override
  public TrueState at(long nanos, TrueState into) {
    double w = radiansPerS;
    double cos = Math.cos(w * Nanos.toSeconds(nanos));
    double sin = Math.sin(w * Nanos.toSeconds(nanos));
    double a = eastRadiusM;
    double b = northRadiusM;
    FlatGround.place(a * cos, b * sin, 0, into.position);
    return FlatGround.move(-a * w * sin, b * w * cos, -a * w * w * cos, -b * w * w * sin, into);
  }
}
