package dev.reckoner.sim.oracle;

import static org.apache.commons.math3.geometry.euclidean.threed.RotationConvention.VECTOR_OPERATOR;

import java.nio.ByteBuffer;
import org.apache.commons.math3.geometry.euclidean.threed.Rotation;
import org.apache.commons.math3.geometry.euclidean.threed.RotationOrder;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;

/**
 * An entity's motion under any of the nine dead-reckoning algorithms, with none of the box's code.
 *
 * @param velocity in ECEF, or in body axes for algorithms 6 to 9; so is the acceleration
 * @param attitude turns body axes into ECEF
 * @param spin the angular velocity, in body axes
 */
public record Flight(
    int algorithm,
    Vector3D position,
    Vector3D velocity,
    Vector3D acceleration,
    Rotation attitude,
    Vector3D spin) {
  public static final int STATIC = 1;
  public static final int RVW = 4;

  private static final int STATE_VELOCITY = 36;
  private static final int UPDATE_VELOCITY = 20;
  private static final int ALGORITHM = 88;
  private static final int ACCELERATION = 104;
  private static final int SPIN = 116;

  public static Flight resting(Vector3D position, Rotation attitude) {
    return new Flight(STATIC, position, Vector3D.ZERO, Vector3D.ZERO, attitude, Vector3D.ZERO);
  }

  public static Rotation euler(double psi, double theta, double phi) {
    return new Rotation(RotationOrder.ZYX, VECTOR_OPERATOR, psi, theta, phi);
  }

  public Flight still() {
    return resting(position, attitude);
  }

  public Flight movedTo(Vector3D place) {
    return new Flight(algorithm, place, velocity, acceleration, attitude, spin);
  }

  /** What a sender that uses this algorithm says of a flight whose own algorithm is RVW. */
  public Flight toldBy(int told) {
    if (told == STATIC) {
      return still();
    }
    Vector3D toldVelocity = usesBodyAxes(told) ? attitude.applyInverseTo(velocity) : velocity;
    Vector3D toldAcceleration =
        usesBodyAxes(told)
            ? attitude.applyInverseTo(acceleration).subtract(spin.crossProduct(toldVelocity))
            : acceleration;
    // Senders fill in every rate, so a receiver must leave out those that the algorithm does not
    // use.
    return new Flight(told, position, toldVelocity, toldAcceleration, attitude, spin);
  }

  private static boolean usesBodyAxes(int algorithm) {
    return algorithm >= 6;
  }

  /** The state that carries on the same path from so much later. */
  public Flight after(double t) {
    if (algorithm == STATIC) {
      return this;
    }
    boolean accelerates = algorithm == 4 || algorithm == 5 || algorithm >= 8;
    boolean rotates = algorithm == 3 || algorithm == 4 || algorithm == 7 || algorithm == 8;
    Vector3D gain = accelerates ? acceleration : Vector3D.ZERO;
    double rate = spin.getNorm();
    Rotation turn = rate == 0 ? Rotation.IDENTITY : new Rotation(spin, rate * t, VECTOR_OPERATOR);
    Vector3D way =
        usesBodyAxes(algorithm) && rate > 0
            ? curvedWay(gain, t)
            : new Vector3D(t, velocity, t * t / 2, gain);
    // The path of 6 and 9 curves while the body stays, so their vectors turn within its axes.
    Rotation slip = usesBodyAxes(algorithm) && !rotates ? turn : Rotation.IDENTITY;
    return new Flight(
        algorithm,
        position.add(usesBodyAxes(algorithm) ? attitude.applyTo(way) : way),
        slip.applyTo(velocity.add(t, gain)),
        slip.applyTo(acceleration),
        rotates ? attitude.applyTo(turn) : attitude,
        spin);
  }

  /** Along the axis of the turn the motion is straight, and across it the vectors go round. */
  private Vector3D curvedWay(Vector3D gain, double t) {
    double rate = spin.getNorm();
    Vector3D axis = spin.normalize();
    double x = rate * t;
    double sin = Math.sin(x);
    double cos = Math.cos(x);
    Vector3D along = axis.scalarMultiply(axis.dotProduct(velocity));
    Vector3D gainAlong = axis.scalarMultiply(axis.dotProduct(gain));
    return new Vector3D(t, along, t * t / 2, gainAlong)
        .add(sin / rate, velocity.subtract(along))
        .add((1 - cos) / rate, axis.crossProduct(velocity))
        .add((cos + x * sin - 1) / (rate * rate), gain.subtract(gainAlong))
        .add((sin - x * cos) / (rate * rate), axis.crossProduct(gain));
  }

  public double metresFrom(Flight other) {
    return position.distance(other.position);
  }

  public double radiansFrom(Flight other) {
    return Rotation.distance(attitude, other.attitude);
  }

  /** Reads an Entity State or an Update. {@code full} is the entity's last Entity State. */
  public static Flight read(ByteBuffer state, ByteBuffer full) {
    int at = velocityOffset(state);
    Vector3D angles = floats(state, at + 36);
    return new Flight(
        full.get(ALGORITHM),
        new Vector3D(state.getDouble(at + 12), state.getDouble(at + 20), state.getDouble(at + 28)),
        floats(state, at),
        floats(full, ACCELERATION),
        euler(angles.getX(), angles.getY(), angles.getZ()),
        floats(full, SPIN));
  }

  /** Writes into an Entity State or an Update that has its header. */
  public void writeTo(ByteBuffer state) {
    int at = velocityOffset(state);
    Vector3D nose = attitude.applyTo(Vector3D.PLUS_I);
    double roll =
        Math.atan2(
            attitude.applyTo(Vector3D.PLUS_J).getZ(), attitude.applyTo(Vector3D.PLUS_K).getZ());
    putFloats(state, at, velocity);
    state.putDouble(at + 12, position.getX());
    state.putDouble(at + 20, position.getY());
    state.putDouble(at + 28, position.getZ());
    putFloats(state, at + 36, new Vector3D(nose.getAlpha(), -nose.getDelta(), roll));
    if (at == STATE_VELOCITY) {
      state.put(ALGORITHM, (byte) algorithm);
      putFloats(state, ACCELERATION, acceleration);
      putFloats(state, SPIN, spin);
    }
  }

  private static int velocityOffset(ByteBuffer state) {
    return state.get(2) == 1 ? STATE_VELOCITY : UPDATE_VELOCITY;
  }

  private static Vector3D floats(ByteBuffer pdu, int at) {
    return new Vector3D(pdu.getFloat(at), pdu.getFloat(at + 4), pdu.getFloat(at + 8));
  }

  private static void putFloats(ByteBuffer pdu, int at, Vector3D vector) {
    pdu.putFloat(at, (float) vector.getX());
    pdu.putFloat(at + 4, (float) vector.getY());
    pdu.putFloat(at + 8, (float) vector.getZ());
  }
}
