package dev.reckoner.publish;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Builds a message that publishes, from the tables in docs/frame-format.md. */
public final class Own {
  /** The x of a place on the equator. */
  public static final double X0 = 6_378_137;

  private ByteBuffer out;

  private Own(int type, int bytes) {
    out = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(bytes).putInt(type);
  }

  /** Of the entity 1:99:{@code number}, as are {@link #pose} and {@link #end}. */
  public static Own description(int number) {
    return new Own(5, 72).id(10, 1, 99, number);
  }

  public static Own pose(int number, double timeS, double... position) {
    return new Own(6, 96)
        .id(10, 1, 99, number)
        .timeNanos(Math.round(timeS * 1e9))
        .doubles(24, position);
  }

  public static Own end(int number) {
    return new Own(7, 16).id(10, 1, 99, number);
  }

  /** A Fire (2) or Detonation (3) of 1:99:1 at 1:1:1, as event 7. */
  public static Own shot(int type, double... position) {
    return new Own(8, 88)
        .u8(8, type)
        .id(10, 1, 99, 1)
        .id(16, 1, 1, 1)
        .u16(28, 7)
        .doubles(32, position);
  }

  public Own timeNanos(long nanos) {
    out.putLong(16, nanos);
    return this;
  }

  public Own orientation(double... radians) {
    return floats(48, radians);
  }

  public Own velocity(double... values) {
    return u8(8, out.get(8) | 1).floats(60, values);
  }

  public Own acceleration(double... values) {
    return u8(8, out.get(8) | 2).floats(72, values);
  }

  public Own angularVelocity(double... values) {
    return u8(8, out.get(8) | 4).floats(84, values);
  }

  public Own part(int type, double value, int attachedTo) {
    int at = out.capacity();
    resize(at + 12).out.putInt(at, type);
    return floats(at + 4, value).u16(at + 8, attachedTo);
  }

  public Own appearance(int bits) {
    out.putInt(16, bits);
    return this;
  }

  public Own marking(String text) {
    out.put(40, text.getBytes(StandardCharsets.UTF_8));
    return this;
  }

  public Own algorithm(int number) {
    return u8(52, number);
  }

  public Own thresholds(double metres, double degrees, double heartbeatS) {
    return floats(56, metres, degrees, heartbeatS);
  }

  public Own id(int at, int site, int application, int number) {
    return u16(at, site, application, number);
  }

  public Own u8(int at, int... values) {
    for (int i = 0; i < values.length; i++) {
      out.put(at + i, (byte) values[i]);
    }
    return this;
  }

  public Own u16(int at, int... values) {
    for (int i = 0; i < values.length; i++) {
      out.putChar(at + 2 * i, (char) values[i]);
    }
    return this;
  }

  public Own floats(int at, double... values) {
    for (int i = 0; i < values.length; i++) {
      out.putFloat(at + 4 * i, (float) values[i]);
    }
    return this;
  }

  public Own doubles(int at, double... values) {
    for (int i = 0; i < values.length; i++) {
      out.putDouble(at + 8 * i, values[i]);
    }
    return this;
  }

  public Own resize(int bytes) {
    out =
        ByteBuffer.wrap(Arrays.copyOf(out.array(), bytes))
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(0, bytes);
    return this;
  }

  public byte[] bytes() {
    return out.array();
  }
}
