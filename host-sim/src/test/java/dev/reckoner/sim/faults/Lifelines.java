package dev.reckoner.sim.faults;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.WorldSettings;
import java.util.Set;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * Which entities must be in the world and which may be, worked out from what has arrived by the
 * rules alone. The two differ only where the rules leave the box a choice.
 */
final class Lifelines {
  /** A timeout is carried out within this time, if a PDU comes before the next frame. */
  private static final long SWEEP_NANOS = 21 * Nanos.MILLISECOND;

  /** A state this soon after a deactivation may be known to be older than it. */
  private static final long LATE_NANOS = WorldSettings.DEFAULT.clockToleranceNanos();

  /** A state later than this after a Stop ends the hold. */
  private static final long IN_FLIGHT_NANOS = Nanos.SECOND + LATE_NANOS;

  private static final long LONG_AGO = -Nanos.NEVER;

  private static final class Line {
    long mustSinceNanos;
    long mustUntilNanos;
    long mayUntilNanos;
    long deactivatedAtNanos = LONG_AGO;
    long stoppedAtNanos = LONG_AGO;
    boolean surelyHeld;
  }

  private final Long2ObjectHashMap<Line> lines = new Long2ObjectHashMap<>();

  Set<Long> keys() {
    return lines.keySet();
  }

  boolean may(long key, long nowNanos) {
    Line line = lines.get(key);
    return line != null && nowNanos < line.mayUntilNanos;
  }

  /** Whether the entity has had to be there all the time from then to now. */
  boolean must(long key, long sinceNanos, long nowNanos) {
    Line line = lines.get(key);
    return line != null && line.mustSinceNanos <= sinceNanos && nowNanos < line.mustUntilNanos;
  }

  void arrived(byte[] pdu, long nowNanos) {
    int type = Pdu.type(pdu, 0);
    long key = EntityStatePdu.key(pdu, 0);
    if (Pdu.isEntityState(type)) {
      Line line = lines.computeIfAbsent(key, unused -> new Line());
      boolean full = type == Pdu.ENTITY_STATE;
      if (full && (EntityStatePdu.appearance(pdu, 0) & EntityStatePdu.DEACTIVATED) != 0) {
        line = new Line();
        line.deactivatedAtNanos = nowNanos;
        lines.put(key, line);
      } else {
        heard(line, full, nowNanos + timeoutNanos(key), nowNanos);
      }
    } else if (type == Pdu.STOP_FREEZE || type == Pdu.START_RESUME) {
      lines.forEach(
          (entity, line) -> {
            if (EntityKey.sender(entity) == key && nowNanos < line.mayUntilNanos) {
              if (type == Pdu.STOP_FREEZE) {
                stop(line, nowNanos);
              } else {
                start(line, nowNanos + timeoutNanos(entity), nowNanos);
              }
            }
          });
    }
  }

  private static long timeoutNanos(long key) {
    return Nanos.ofSeconds(Actor.isParked(key) && Actor.version(key) == 7 ? 4.8 : 2.4);
  }

  private static void heard(Line line, boolean full, long deadlineNanos, long nowNanos) {
    if (nowNanos < line.mustUntilNanos) {
      line.mustUntilNanos = deadlineNanos;
    } else if (full && nowNanos - line.deactivatedAtNanos > LATE_NANOS) {
      line.mustSinceNanos = nowNanos;
      line.mustUntilNanos = deadlineNanos;
    }
    line.surelyHeld = false;
    if (full || nowNanos < line.mayUntilNanos) {
      if (nowNanos - line.stoppedAtNanos > IN_FLIGHT_NANOS) {
        line.stoppedAtNanos = LONG_AGO;
        line.mayUntilNanos = 0;
      }
      line.mayUntilNanos = Math.max(line.mayUntilNanos, deadlineNanos + SWEEP_NANOS);
    }
  }

  private static void stop(Line line, long nowNanos) {
    if (nowNanos < line.mustUntilNanos && line.stoppedAtNanos == LONG_AGO) {
      line.surelyHeld = true;
      line.mustUntilNanos = nowNanos + Setups.MAX_FREEZE_NANOS;
    }
    line.stoppedAtNanos = nowNanos;
    line.mayUntilNanos = nowNanos + Setups.MAX_FREEZE_NANOS + SWEEP_NANOS;
  }

  private static void start(Line line, long deadlineNanos, long nowNanos) {
    if (line.stoppedAtNanos != LONG_AGO) {
      if (line.surelyHeld && nowNanos < line.mustUntilNanos) {
        line.mustUntilNanos = deadlineNanos;
      }
      line.mayUntilNanos = deadlineNanos + SWEEP_NANOS;
    }
    line.stoppedAtNanos = LONG_AGO;
    line.surelyHeld = false;
  }
}
