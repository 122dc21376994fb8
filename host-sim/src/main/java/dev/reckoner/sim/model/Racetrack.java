package dev.reckoner.sim.model;

import dev.reckoner.math.Nanos;
import dev.reckoner.sending.TrueState;

/** Two straights joined by half circles, at constant speed, starting eastward along a straight. */
public record Racetrack(double radiusM, double straightM, double speedMps) implements Route {
  private double halfLapM() {
    return straightM + Math.PI * radiusM;
  }

  @Override
  public long durationNanos() {
    return Nanos.ofSeconds(2 * halfLapM() / speedMps);
  }

  @Override
  public TrueState at(long nanos, TrueState into) {
    double travelledM = speedMps * Nanos.toSeconds(nanos);
    double alongM = travelledM % halfLapM();
    // The second half of a lap is the first, turned about the centre.
    double side = travelledM % (2 * halfLapM()) < halfLapM() ? 1 : -1;
    double turned = Math.max(alongM - straightM, 0) / radiusM;
    double sin = side * Math.sin(turned);
    double cos = side * Math.cos(turned);
    double inward = alongM > straightM ? speedMps * speedMps / radiusM : 0;
    double eastM = side * (Math.min(alongM, straightM) - straightM / 2) + radiusM * sin;
    FlatGround.place(eastM, -radiusM * cos, 0, into.position);
    return FlatGround.move(speedMps * cos, speedMps * sin, -inward * sin, inward * cos, into);
  }
}
