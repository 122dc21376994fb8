package dev.reckoner.dis;

import dev.reckoner.math.Nanos;
import org.jspecify.annotations.Nullable;

/** What a Stop/Freeze or Start/Resume PDU asks of the entities that {@code receiver} names. */
public record FreezeOrder(long receiver, Effect effect, long dueNanos) {
  private static final int REAL_WORLD_HOUR = 24;
  private static final int REAL_WORLD_STAMP = 28;
  private static final int REASON = 32;
  private static final int BEHAVIOUR = 33;
  private static final int KEEPS_TRANSMITTING = 1 << 1;
  private static final int LEAST_BYTES = 40;

  /** A time further ahead than this more likely shows a wrong clock, and is taken as now. */
  private static final long FURTHEST_AHEAD_NANOS = 1800 * Nanos.SECOND;

  /** What an order does to an entity. */
  public enum Effect {
    HOLD,
    /** The sender will report again, and has a whole timeout in which to do so. */
    RESUME,
    /** The run is over, so the timeout counts from the last report as if nothing had held it. */
    END
  }

  /** The order that a PDU gives, or null if it gives none. */
  public static @Nullable FreezeOrder read(
      byte[] data, int at, int length, long nowNanos, long utcOffsetNanos) {
    int type = Pdu.type(data, at);
    boolean stops = type == Pdu.STOP_FREEZE || type == Pdu.STOP_FREEZE_RELIABLE;
    boolean starts = type == Pdu.START_RESUME || type == Pdu.START_RESUME_RELIABLE;
    if (!(stops || starts) || length < LEAST_BYTES) {
      return null;
    }
    Effect effect =
        starts ? Effect.RESUME : endsTheRun(data[at + REASON]) ? Effect.END : Effect.HOLD;
    if (effect == Effect.HOLD && (data[at + BEHAVIOUR] & KEEPS_TRANSMITTING) != 0) {
      return null;
    }
    return new FreezeOrder(
        Pdu.entityKey(data, at, ManagementPdu.ADDRESSEE),
        effect,
        nowNanos + delayNanos(data, at, nowNanos + utcOffsetNanos));
  }

  /** Termination, reset, restart and abort: no Start/Resume will bring these entities back. */
  private static boolean endsTheRun(int reason) {
    return reason == 2 || reason == 6 || reason == 7 || reason == 8;
  }

  private static long delayNanos(byte[] data, int at, long utcNanos) {
    long hour = Integer.toUnsignedLong(Bytes.i32(data, at + REAL_WORLD_HOUR));
    int due = Bytes.i32(data, at + REAL_WORLD_STAMP);
    int sent = Pdu.timestamp(data, at);
    if (hour == 0) {
      return 0;
    }
    // The sender's own stamp is the better reference, since a box may have no clock set.
    if (Timestamp.isAbsolute(sent)) {
      return Math.max(0, Timestamp.nanosBetween(sent, due));
    }
    double aheadNanos =
        (hour + Integer.toUnsignedLong(due) / 0x1p32) * Timestamp.HOUR_NANOS - utcNanos;
    return aheadNanos > 0 && aheadNanos <= FURTHEST_AHEAD_NANOS ? (long) aheadNanos : 0;
  }

  public boolean namesOneEntity() {
    int number = EntityKey.number(receiver);
    return EntityKey.site(receiver) != EntityKey.ALL
        && EntityKey.application(receiver) != EntityKey.ALL
        && number != EntityKey.ALL
        && number != 0;
  }

  public boolean covers(long key) {
    return EntityKey.exercise(key) == EntityKey.exercise(receiver)
        && EntityKey.coversSender(receiver, key)
        && (EntityKey.number(receiver) == 0
            || matches(EntityKey.number(receiver), EntityKey.number(key)));
  }

  private static boolean matches(int pattern, int part) {
    return pattern == EntityKey.ALL || pattern == part;
  }
}
