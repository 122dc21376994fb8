package dev.reckoner.reckoning;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;

/** Positions by algorithms 0 to 5, which need no preparing, straight from an Entity State PDU. */
public final class StraightPath {
  private StraightPath() {}

  /** Writes the position and velocity, so long after the state was valid, to pose {@code i}. */
  public static void position(
      byte[] data, int at, boolean mayMove, double seconds, Poses out, int i) {
    int algorithm = mayMove ? EntityStatePdu.algorithm(data, at) : 0;
    float moving = Algorithm.moves(algorithm) ? 1 : 0;
    float accelerating = Algorithm.accelerates(algorithm) ? 1 : 0;
    float vx = moving * Bytes.f32(data, at + EntityStatePdu.VELOCITY);
    float vy = moving * Bytes.f32(data, at + EntityStatePdu.VELOCITY + 4);
    float vz = moving * Bytes.f32(data, at + EntityStatePdu.VELOCITY + 8);
    float ax = accelerating * Bytes.f32(data, at + EntityStatePdu.ACCELERATION);
    float ay = accelerating * Bytes.f32(data, at + EntityStatePdu.ACCELERATION + 4);
    float az = accelerating * Bytes.f32(data, at + EntityStatePdu.ACCELERATION + 8);
    out.setPath(
        i,
        Formulas.position(Bytes.f64(data, at + EntityStatePdu.LOCATION), vx, ax, seconds),
        Formulas.position(Bytes.f64(data, at + EntityStatePdu.LOCATION + 8), vy, ay, seconds),
        Formulas.position(Bytes.f64(data, at + EntityStatePdu.LOCATION + 16), vz, az, seconds),
        Formulas.velocity(vx, ax, seconds),
        Formulas.velocity(vy, ay, seconds),
        Formulas.velocity(vz, az, seconds));
  }
}
