package dev.reckoner.sim.faults;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.oracle.Flight;
import java.nio.ByteBuffer;
import org.apache.commons.math3.geometry.euclidean.threed.Rotation;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;

/** The truth about one entity. It keeps near latitude 0, longitude 0. */
final class Actor {
  private static final double FIELD_M = 3000;
  private static final double CROSSING_S = 120;

  final long key;
  boolean alive = true;
  int appearance;
  long reportedAtNanos = -Nanos.NEVER;

  private Flight flight;
  private long validAtNanos;

  Actor(long key, Dice dice) {
    this.key = key;
    flight = Flight.resting(Vector3D.ZERO, anyAttitude(dice));
    jump(dice);
    if (!isParked(key)) {
      manoeuvre(dice, 0);
    }
  }

  static boolean isParked(long key) {
    return EntityKey.number(key) % 5 == 0;
  }

  static int version(long key) {
    return EntityKey.application(key) == 2 ? 6 : 7;
  }

  void jump(Dice dice) {
    flight = flight.movedTo(anyPlace(dice));
  }

  private static Vector3D anyPlace(Dice dice) {
    return new Vector3D(
        LocalFrame.SEMI_MAJOR_M + dice.within(100), dice.within(FIELD_M), dice.within(FIELD_M));
  }

  /** Some are within a hair of vertical pitch. */
  private static Rotation anyAttitude(Dice dice) {
    double pitch = dice.chance(0.05) ? Math.PI / 2 - 1e-4 : dice.within(Math.PI / 2);
    return Flight.euler(dice.within(Math.PI), pitch, dice.within(Math.PI));
  }

  private static Vector3D anyVector(Dice dice, double most) {
    return new Vector3D(dice.within(most), dice.within(most), dice.within(most));
  }

  /** Takes a new course across the field, by any algorithm that moves. */
  void manoeuvre(Dice dice, long nowNanos) {
    bringTo(nowNanos);
    Vector3D here = flight.position();
    Vector3D velocity = anyPlace(dice).subtract(here).scalarMultiply(1 / CROSSING_S);
    Vector3D spin = dice.chance(0.2) ? Vector3D.ZERO : anyVector(dice, 0.3);
    flight =
        new Flight(dice.from(2, 9), here, velocity, anyVector(dice, 0.6), anyAttitude(dice), spin);
  }

  /** Carries on from where it was frozen. */
  void resume(long nowNanos) {
    validAtNanos = nowNanos;
  }

  void bringTo(long nanos) {
    flight = at(nanos);
    validAtNanos = nanos;
  }

  Flight at(long nanos) {
    return flight.after(Nanos.toSeconds(nanos - validAtNanos));
  }

  byte[] report(long nowNanos) {
    bringTo(nowNanos);
    reportedAtNanos = nowNanos;
    byte[] pdu = Wire.state(version(key), key, new Kinematics(), EntityKey.number(key) % 4 == 0);
    flight.writeTo(ByteBuffer.wrap(pdu));
    EntityStatePdu.setAppearanceBits(pdu, 0, appearance | (alive ? 0 : EntityStatePdu.DEACTIVATED));
    return pdu;
  }
}
