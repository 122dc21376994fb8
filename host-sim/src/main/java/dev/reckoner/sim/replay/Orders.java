package dev.reckoner.sim.replay;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.FreezeOrder;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import java.util.Arrays;

/** Reads and writes the real-world time at which a Stop/Freeze or a Start/Resume is to act. */
final class Orders {
  private static final int TYPE = 2;
  private static final int HOUR = 24;
  private static final int PAST_THE_HOUR = 28;

  private static final int LEAST_BYTES = 40;

  private Orders() {}

  /** Whether a PDU of any type is an order that names its time. By custom, hour 0 means now. */
  static boolean hasTime(byte[] data, int at, int length) {
    return switch (Pdu.type(data, at)) {
      case Pdu.START_RESUME, Pdu.STOP_FREEZE, Pdu.START_RESUME_RELIABLE, Pdu.STOP_FREEZE_RELIABLE ->
          length >= LEAST_BYTES && Bytes.i32(data, at + HOUR) != 0;
      default -> false;
    };
  }

  /** How long after it came the order acts. */
  static long delayNanos(byte[] data, int at, long cameAtUtcNanos) {
    // Some Stops are no order to a box, but their times are read as a Start's is.
    byte[] start = Arrays.copyOfRange(data, at, at + LEAST_BYTES);
    start[TYPE] = Pdu.START_RESUME;
    return requireNonNull(FreezeOrder.read(start, 0, LEAST_BYTES, 0, cameAtUtcNanos)).dueNanos();
  }

  static void putTime(byte[] data, int at, long utcNanos) {
    boolean absolute = Timestamp.isAbsolute(Bytes.i32(data, at + PAST_THE_HOUR));
    Bytes.putI32(data, at + HOUR, (int) (utcNanos / Timestamp.HOUR_NANOS));
    Bytes.putI32(data, at + PAST_THE_HOUR, Timestamp.of(utcNanos, absolute));
  }
}
