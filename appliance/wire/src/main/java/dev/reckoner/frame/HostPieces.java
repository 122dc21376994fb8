package dev.reckoner.frame;

import static dev.reckoner.frame.FrameFormat.MAX_TERMS;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The newest piece of each entity of a picture, and the poses that they give. Missing terms are
 * kept as zeros, so that every entity takes the same steps. The terms that most pieces lack are
 * kept apart, so that they stay out of the cache.
 */
final class HostPieces {
  /** Of position, the terms that every piece is given room for. */
  private static final int USUAL_TERMS = 3;

  // The usual floats: the factors of the position, then the terms of the orientation.
  private static final int ORIENTATION = 3 * (USUAL_TERMS - 1);
  private static final int USUAL_FLOATS = ORIENTATION + 3 * MAX_TERMS;

  // The rare ones: the position's further factors, then the terms of the velocity.
  private static final int VELOCITY = 3 * (MAX_TERMS - USUAL_TERMS);
  private static final int RARE_FLOATS = VELOCITY + 3 * MAX_TERMS;

  private static final int PRESENT = 1;
  private static final int TRAVELS = 2;
  private static final int TURNS = 4;
  private static final int CURVES = 8;
  private static final int HAS_VELOCITY = 16;
  private static final int SPEEDS_UP = 32;

  private static final float PI = (float) Math.PI;

  /** How many terms a piece has of each quantity. */
  record Shape(int position, int velocity, int orientation) {
    int terms() {
      return position + velocity + orientation;
    }

    private int traits() {
      return PRESENT
          | (position > 1 ? TRAVELS : 0)
          | (orientation > 1 ? TURNS : 0)
          | (position > USUAL_TERMS ? CURVES : 0)
          | (velocity > 0 ? HAS_VELOCITY : 0)
          | (velocity > 1 ? SPEEDS_UP : 0);
    }
  }

  // By index. An entity whose pose is finished has no traits.
  private byte[] traits = new byte[0];
  private long[] sinceNanos = new long[0];
  private double[] starts = new double[0];
  private float[] usual = new float[0];
  private float[] rare = new float[0];

  void reserve(int indexes) {
    traits = Arrays.copyOf(traits, indexes);
    sinceNanos = Arrays.copyOf(sinceNanos, indexes);
    starts = Arrays.copyOf(starts, 3 * indexes);
    usual = Arrays.copyOf(usual, USUAL_FLOATS * indexes);
    rare = Arrays.copyOf(rare, RARE_FLOATS * indexes);
  }

  void put(int index, Shape shape, ByteBuffer in, int at, long timeNanos) {
    traits[index] = (byte) shape.traits();
    sinceNanos[index] = timeNanos;
    for (int axis = 0; axis < 3; axis++) {
      starts[3 * index + axis] =
          in.getDouble(at + FrameFormat.PIECE_POSITION + axis * Double.BYTES);
    }
    int usualTerms = Math.min(shape.position, USUAL_TERMS);
    copy(
        in,
        at + FrameFormat.PIECE_FACTORS,
        usualTerms - 1,
        usual,
        USUAL_FLOATS * index,
        USUAL_TERMS - 1);
    copy(
        in,
        at + FrameFormat.pieceBytes(shape.position + shape.velocity),
        shape.orientation,
        usual,
        USUAL_FLOATS * index + ORIENTATION,
        MAX_TERMS);
    if (shape.position > USUAL_TERMS) {
      copy(
          in,
          at + FrameFormat.pieceBytes(USUAL_TERMS),
          shape.position - USUAL_TERMS,
          rare,
          RARE_FLOATS * index,
          MAX_TERMS - USUAL_TERMS);
    }
    if (shape.velocity > 0) {
      copy(
          in,
          at + FrameFormat.pieceBytes(shape.position),
          shape.velocity,
          rare,
          RARE_FLOATS * index + VELOCITY,
          MAX_TERMS);
    }
  }

  private static void copy(ByteBuffer in, int from, int terms, float[] to, int at, int roomTerms) {
    for (int i = 0; i < 3 * roomTerms; i++) {
      to[at + i] = i < 3 * terms ? in.getFloat(from + i * Float.BYTES) : 0;
    }
  }

  void end(int index) {
    traits[index] = 0;
  }

  /** Gives the entity its pose at this time, if it has a piece. */
  void evaluate(int index, HostEntity entity, long timeNanos, boolean geodetic) {
    int has = traits[index];
    if (has == 0) {
      return;
    }
    double t = (timeNanos - sinceNanos[index]) * 1e-9;
    setPath(entity, index, t);
    if ((has & CURVES) != 0) {
      addCurve(entity, RARE_FLOATS * index, t);
    }
    if (geodetic && Math.abs(entity.y) > 180 && (has & TRAVELS) != 0) {
      entity.y -= Math.copySign(360, entity.y);
    }
    if ((has & HAS_VELOCITY) != 0) {
      int at = RARE_FLOATS * index + VELOCITY;
      entity.vx = polynomial(rare, at, (float) t);
      entity.vy = polynomial(rare, at + 1, (float) t);
      entity.vz = polynomial(rare, at + 2, (float) t);
    }
    int at = USUAL_FLOATS * index + ORIENTATION;
    entity.psi = wrapped(polynomial(usual, at, (float) t), has);
    entity.theta = polynomial(usual, at + 1, (float) t);
    entity.phi = wrapped(polynomial(usual, at + 2, (float) t), has);
    if ((has & (TRAVELS | TURNS | SPEEDS_UP)) == 0) {
      end(index);
    }
  }

  private void setPath(HostEntity entity, int index, double t) {
    int at = USUAL_FLOATS * index;
    double gainX = usual[at + 3] * t;
    double gainY = usual[at + 4] * t;
    double gainZ = usual[at + 5] * t;
    entity.x = starts[3 * index] + (usual[at] + gainX) * t;
    entity.y = starts[3 * index + 1] + (usual[at + 1] + gainY) * t;
    entity.z = starts[3 * index + 2] + (usual[at + 2] + gainZ) * t;
    entity.vx = (float) (usual[at] + 2 * gainX);
    entity.vy = (float) (usual[at + 1] + 2 * gainY);
    entity.vz = (float) (usual[at + 2] + 2 * gainZ);
  }

  /** Adds the terms in t³ and above to the position, and their derivative to the velocity. */
  private void addCurve(HostEntity entity, int at, double t) {
    entity.x += curve(at, t);
    entity.y += curve(at + 1, t);
    entity.z += curve(at + 2, t);
    entity.vx += (float) curveSlope(at, t);
    entity.vy += (float) curveSlope(at + 1, t);
    entity.vz += (float) curveSlope(at + 2, t);
  }

  private double curve(int at, double t) {
    return (rare[at] + (rare[at + 3] + rare[at + 6] * t) * t) * (t * t * t);
  }

  private double curveSlope(int at, double t) {
    return (3.0 * rare[at] + (4.0 * rare[at + 3] + 5.0 * rare[at + 6] * t) * t) * (t * t);
  }

  private static float wrapped(float angle, int traits) {
    return Math.abs(angle) > PI && (traits & TURNS) != 0
        ? angle - Math.copySign(2 * PI, angle)
        : angle;
  }

  private static float polynomial(float[] terms, int at, float t) {
    float high = terms[at + 9] + (terms[at + 12] + terms[at + 15] * t) * t;
    return terms[at] + (terms[at + 3] + (terms[at + 6] + high * t) * t) * t;
  }
}
