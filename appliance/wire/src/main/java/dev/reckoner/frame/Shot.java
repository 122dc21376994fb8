package dev.reckoner.frame;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import java.nio.ByteBuffer;

/**
 * A Fire or a Detonation, with its position and velocity in a port's axes. The firer, target and
 * munition are as in {@link EntityKey}, and all have the shot's exercise; 0:0:0 is nobody.
 *
 * @param event the number that a Detonation shares with its Fire
 * @param result of a Detonation, as in DIS
 * @param rangeM of a Fire
 * @param munitionType as in {@link EntityType}
 */
public record Shot(
    boolean isDetonation,
    long firer,
    long target,
    long munition,
    int event,
    int result,
    double x,
    double y,
    double z,
    float vx,
    float vy,
    float vz,
    float rangeM,
    long munitionType,
    int warhead,
    int fuse,
    int quantity,
    int rate) {
  public static final int BYTES = 80;

  // The first byte is the PDU's type.
  public static final int EXERCISE = 1;
  public static final int FIRER = 2;
  public static final int TARGET = 8;
  public static final int MUNITION = 14;
  public static final int EVENT = 20;
  public static final int RESULT = 22;
  public static final int POSITION = 24;
  public static final int VELOCITY = 48;
  public static final int RANGE = 60;
  public static final int MUNITION_TYPE = 64;
  public static final int WARHEAD = 72;

  /** Reads the record from a little-endian buffer. */
  public static Shot read(ByteBuffer in, int at) {
    int exercise = in.get(at + EXERCISE) & 0xFF;
    return new Shot(
        in.get(at) == Pdu.DETONATION,
        FrameFormat.key(in, at + FIRER, exercise),
        FrameFormat.key(in, at + TARGET, exercise),
        FrameFormat.key(in, at + MUNITION, exercise),
        in.getChar(at + EVENT),
        in.get(at + RESULT) & 0xFF,
        in.getDouble(at + POSITION),
        in.getDouble(at + POSITION + 8),
        in.getDouble(at + POSITION + 16),
        in.getFloat(at + VELOCITY),
        in.getFloat(at + VELOCITY + 4),
        in.getFloat(at + VELOCITY + 8),
        in.getFloat(at + RANGE),
        FrameFormat.unpackType(in.getLong(at + MUNITION_TYPE)),
        in.getChar(at + WARHEAD),
        in.getChar(at + WARHEAD + 2),
        in.getChar(at + WARHEAD + 4),
        in.getChar(at + WARHEAD + 6));
  }

  /** Writes the record to a little-endian buffer. */
  public void write(ByteBuffer out, int at) {
    out.put(at, (byte) (isDetonation ? Pdu.DETONATION : Pdu.FIRE));
    out.put(at + EXERCISE, (byte) EntityKey.exercise(firer));
    FrameFormat.putId(out, at + FIRER, firer);
    FrameFormat.putId(out, at + TARGET, target);
    FrameFormat.putId(out, at + MUNITION, munition);
    out.putChar(at + EVENT, (char) event).putChar(at + RESULT, (char) (result & 0xFF));
    out.putDouble(at + POSITION, x)
        .putDouble(at + POSITION + 8, y)
        .putDouble(at + POSITION + 16, z);
    out.putFloat(at + VELOCITY, vx).putFloat(at + VELOCITY + 4, vy).putFloat(at + VELOCITY + 8, vz);
    out.putFloat(at + RANGE, rangeM)
        .putLong(at + MUNITION_TYPE, FrameFormat.packType(munitionType));
    out.putChar(at + WARHEAD, (char) warhead).putChar(at + WARHEAD + 2, (char) fuse);
    out.putChar(at + WARHEAD + 4, (char) quantity).putChar(at + WARHEAD + 6, (char) rate);
  }
}
