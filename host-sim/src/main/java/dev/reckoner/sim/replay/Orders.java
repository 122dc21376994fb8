package dev.reckoner.sim.replay;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.ManagementPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;

/**
 * Reads and writes Stop/Freeze and Start/Resume PDUs.
 *
 * <pre>
 * 12 originator | 18 addressee | 24 real-world hour | 28 time past it | 32 a Stop's reason
 * </pre>
 */
final class Orders {
  private static final int HOUR = 24;
  private static final int PAST_THE_HOUR = 28;
  private static final int REASON = 32;
  private static final int LEAST_BYTES = 40;
  private static final int FAMILY = 5;
  private static final int RECESS = 1;

  /** A time further ahead than this more likely shows a wrong clock, and means now. */
  private static final long FURTHEST_AHEAD_NANOS = 1800 * Nanos.SECOND;

  private Orders() {}

  static boolean isStop(byte[] data, int at, int length) {
    int type = Pdu.type(data, at);
    return length >= LEAST_BYTES && (type == Pdu.STOP_FREEZE || type == Pdu.STOP_FREEZE_RELIABLE);
  }

  private static boolean isStart(byte[] data, int at, int length) {
    int type = Pdu.type(data, at);
    return length >= LEAST_BYTES && (type == Pdu.START_RESUME || type == Pdu.START_RESUME_RELIABLE);
  }

  /** Whether a PDU of any type is an order that names its time. By custom, hour 0 means now. */
  static boolean hasTime(byte[] data, int at, int length) {
    return (isStop(data, at, length) || isStart(data, at, length))
        && Bytes.i32(data, at + HOUR) != 0;
  }

  /** How long after it came the order acts. An absolute stamp tells that better than our clock. */
  static double delayNanos(byte[] data, int at, long cameAtUtcNanos) {
    int sent = Pdu.timestamp(data, at);
    int due = Bytes.i32(data, at + PAST_THE_HOUR);
    double dueHours = Bytes.i32(data, at + HOUR) + Integer.toUnsignedLong(due) / 0x1p32;
    double aheadNanos =
        Timestamp.isAbsolute(sent)
            ? (double) Timestamp.nanosBetween(sent, due)
            : dueHours * Timestamp.HOUR_NANOS - cameAtUtcNanos;
    return aheadNanos > 0 && aheadNanos <= FURTHEST_AHEAD_NANOS ? aheadNanos : 0;
  }

  static void putTime(byte[] data, int at, long utcNanos) {
    boolean absolute = Timestamp.isAbsolute(Bytes.i32(data, at + PAST_THE_HOUR));
    Bytes.putI32(data, at + HOUR, (int) (utcNanos / Timestamp.HOUR_NANOS));
    Bytes.putI32(data, at + PAST_THE_HOUR, Timestamp.of(utcNanos, absolute));
  }

  /** A Stop that holds one ID at once, as if from the sender of another, so much later. */
  static Announcement holding(long key, Announcement other, long laterNanos) {
    byte[] model = other.pdu();
    long originator =
        EntityKey.inExercise(EntityKey.exercise(key), EntityKey.id(EntityStatePdu.key(model, 0)));
    byte[] pdu =
        Pdu.create(
            Math.max(4, Pdu.version(model, 0)), originator, Pdu.STOP_FREEZE, FAMILY, LEAST_BYTES);
    Pdu.putTimestamp(pdu, 0, Timestamp.plus(Pdu.timestamp(model, 0), laterNanos));
    Pdu.putEntityId(pdu, ManagementPdu.ADDRESSEE, key);
    pdu[REASON] = RECESS;
    return new Announcement(pdu, other.source(), other.destination());
  }
}
