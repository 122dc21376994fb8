package dev.reckoner.sim.replay;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;

/** Reads and writes the real-world time at which a Stop/Freeze or a Start/Resume is to act. */
final class Orders {
  private static final int HOUR = 24;
  private static final int PAST_THE_HOUR = 28;

  private static final int LEAST_BYTES = 40;

  /** A time further ahead than this more likely shows a wrong clock, and means now. */
  private static final long FURTHEST_AHEAD_NANOS = 1800 * Nanos.SECOND;

  private Orders() {}

  /** Whether a PDU of any type is an order that names its time. By custom, hour 0 means now. */
  static boolean hasTime(byte[] data, int at, int length) {
    return switch (Pdu.type(data, at)) {
      case Pdu.START_RESUME, Pdu.STOP_FREEZE, Pdu.START_RESUME_RELIABLE, Pdu.STOP_FREEZE_RELIABLE ->
          length >= LEAST_BYTES && Bytes.i32(data, at + HOUR) != 0;
      default -> false;
    };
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
}
