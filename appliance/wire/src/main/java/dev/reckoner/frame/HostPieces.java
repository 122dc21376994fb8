package dev.reckoner.frame;

import static dev.reckoner.frame.FrameFormat.MAX_TERMS;

import dev.reckoner.math.Nanos;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The newest piece of each entity of a picture, and the poses that they give. */
final class HostPieces {
  /** Room for every term but the position's first, which is in doubles. */
  private static final int FLOATS = 3 * (3 * MAX_TERMS - 1);

  private static final float PI = (float) Math.PI;

  /** How many terms a piece has of each quantity. */
  record Shape(int position, int velocity, int orientation) {
    private static final int COUNTS = MAX_TERMS + 1;
    private static final List<Shape> ALL =
        IntStream.range(0, COUNTS * COUNTS * COUNTS)
            .mapToObj(n -> new Shape(n / COUNTS / COUNTS, n / COUNTS % COUNTS, n % COUNTS))
            .toList();

    /** One object for each shape, so that a picture's few stay in the cache. */
    static Shape of(int position, int velocity, int orientation) {
      return ALL.get((position * COUNTS + velocity) * COUNTS + orientation);
    }

    int terms() {
      return position + velocity + orientation;
    }

    boolean moves() {
      return position > 1 || velocity > 1 || orientation > 1;
    }
  }

  // By index. An entity whose pose is finished has no shape.
  private @Nullable Shape[] shapes = new Shape[0];
  private long[] sinceNanos = new long[0];
  private double[] starts = new double[0];
  private float[] factors = new float[0];

  void reserve(int indexes) {
    shapes = Arrays.copyOf(shapes, indexes);
    sinceNanos = Arrays.copyOf(sinceNanos, indexes);
    starts = Arrays.copyOf(starts, 3 * indexes);
    factors = Arrays.copyOf(factors, FLOATS * indexes);
  }

  void put(int index, Shape shape, ByteBuffer in, int at, long timeNanos) {
    shapes[index] = shape;
    sinceNanos[index] = timeNanos;
    for (int axis = 0; axis < 3; axis++) {
      starts[3 * index + axis] =
          in.getDouble(at + FrameFormat.PIECE_POSITION + axis * Double.BYTES);
    }
    for (int i = 0, count = 3 * (shape.terms() - 1); i < count; i++) {
      factors[FLOATS * index + i] = in.getFloat(at + FrameFormat.PIECE_FACTORS + i * Float.BYTES);
    }
  }

  void end(int index) {
    shapes[index] = null;
  }

  /** Gives the entity its pose at this time, if it has a piece. */
  void evaluate(int index, HostEntity entity, long timeNanos, boolean geodetic) {
    Shape shape = shapes[index];
    if (shape == null) {
      return;
    }
    double t = Nanos.toSeconds(timeNanos - sinceNanos[index]);
    int velocityAt = FLOATS * index + 3 * (shape.position - 1);
    setPath(entity, index, velocityAt, t);
    if (geodetic && shape.position > 1 && Math.abs(entity.y) > 180) {
      entity.y -= Math.copySign(360, entity.y);
    }
    if (shape.velocity > 0) {
      entity.vx = polynomial(velocityAt, shape.velocity, (float) t);
      entity.vy = polynomial(velocityAt + 1, shape.velocity, (float) t);
      entity.vz = polynomial(velocityAt + 2, shape.velocity, (float) t);
    }
    int orientationAt = velocityAt + 3 * shape.velocity;
    entity.psi = angle(orientationAt, shape.orientation, (float) t);
    entity.theta = polynomial(orientationAt + 1, shape.orientation, (float) t);
    entity.phi = angle(orientationAt + 2, shape.orientation, (float) t);
    if (!shape.moves()) {
      end(index);
    }
  }

  /** Horner's rule, for the position and its derivative together. */
  private void setPath(HostEntity entity, int index, int end, double t) {
    double x = 0, y = 0, z = 0, vx = 0, vy = 0, vz = 0;
    for (int at = end - 3; at >= FLOATS * index; at -= 3) {
      x += factors[at];
      y += factors[at + 1];
      z += factors[at + 2];
      vx = vx * t + x;
      vy = vy * t + y;
      vz = vz * t + z;
      x *= t;
      y *= t;
      z *= t;
    }
    entity.x = starts[3 * index] + x;
    entity.y = starts[3 * index + 1] + y;
    entity.z = starts[3 * index + 2] + z;
    entity.vx = (float) vx;
    entity.vy = (float) vy;
    entity.vz = (float) vz;
  }

  private float angle(int at, int terms, float t) {
    float angle = polynomial(at, terms, t);
    return terms > 1 && Math.abs(angle) > PI ? angle - Math.copySign(2 * PI, angle) : angle;
  }

  private float polynomial(int at, int terms, float t) {
    float sum = factors[at + 3 * (terms - 1)];
    for (int term = terms - 2; term >= 0; term--) {
      sum = sum * t + factors[at + 3 * term];
    }
    return sum;
  }
}
