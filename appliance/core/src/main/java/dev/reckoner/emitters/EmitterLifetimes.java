package dev.reckoner.emitters;

import static java.util.Objects.requireNonNull;

import dev.reckoner.collections.Deadlines;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import java.util.function.IntConsumer;

/** Ends and pauses emitters: timeouts, the loss of their entity, and holds from Stop/Freeze. */
public final class EmitterLifetimes {
  /** A report that arrives this soon after a Stop was already on its way. */
  public static final long IN_FLIGHT_NANOS = Nanos.SECOND;

  private final EmitterTable table;
  private final BeamMerger merger;
  private final Deadlines deadlines = new Deadlines(EmitterTable.SLOTS);
  private final IntConsumer expire = this::expire;
  private EmitterTimeouts timeouts = EmitterTimeouts.DEFAULT;
  private long entityTimeoutNanos;
  private long maxFreezeNanos;
  private long advancedToNanos;
  private long radiosRemoved;

  EmitterLifetimes(EmitterTable table, BeamMerger merger) {
    this.table = table;
    this.merger = merger;
  }

  /** New timeouts apply to each emitter from its next report. */
  public void reconfigure(EmitterTimeouts next, long entityTimeoutNanos, long maxFreezeNanos) {
    timeouts = next;
    this.entityTimeoutNanos = entityTimeoutNanos;
    this.maxFreezeNanos = maxFreezeNanos;
  }

  /**
   * Whether a host that had heard its last report would still have it. A radio is kept for longer
   * than that before version 7, because its frequency is worth knowing.
   */
  public boolean isCurrent(Emitter emitter) {
    if (emitter.orphaned) {
      return false;
    }
    return emitter.kind != EmitterKind.TRANSMITTER
        || emitter.held
        || Pdu.version(emitter.data, 0) == 7
        || advancedToNanos - Math.max(emitter.heardAtNanos, emitter.holdChangedAtNanos)
            < entityTimeoutNanos;
  }

  public long timeoutNanos(EmitterKind kind) {
    return timeouts.nanos(kind);
  }

  /** When its hold ends, or it or one of its beams times out, unless it is heard before. */
  public long deadlineNanos(Emitter emitter) {
    return deadlines.get(emitter.slot);
  }

  void heard(Emitter emitter, long nowNanos) {
    emitter.heardAtNanos = nowNanos;
    emitter.orphaned = false;
    if (emitter.held && nowNanos - emitter.holdChangedAtNanos > IN_FLIGHT_NANOS) {
      resume(emitter, nowNanos);
    }
    schedule(emitter);
  }

  public void hold(Emitter emitter, long nanos) {
    if (!emitter.held) {
      emitter.held = true;
      emitter.holdChangedAtNanos = nanos;
      schedule(emitter);
    }
  }

  /** Ends any hold, and gives the sender a whole timeout in which to report again. */
  public void resume(Emitter emitter, long nanos) {
    if (emitter.held) {
      emitter.held = false;
      emitter.holdChangedAtNanos = nanos;
      schedule(emitter);
    }
  }

  /** Ends any hold, and lets the timeout count from the last report. */
  public void release(Emitter emitter) {
    resume(emitter, 0);
  }

  private void schedule(Emitter emitter) {
    deadlines.set(
        emitter.slot,
        emitter.held
            ? emitter.holdChangedAtNanos + maxFreezeNanos
            : Math.max(silentSinceNanos(emitter), emitter.holdChangedAtNanos)
                + timeouts.nanos(emitter.kind));
  }

  private static long silentSinceNanos(Emitter emitter) {
    return emitter.merged ? BeamMerger.oldestBeamNanos(emitter) : emitter.heardAtNanos;
  }

  public void expireUpTo(long nanos) {
    advancedToNanos = Math.max(advancedToNanos, nanos);
    deadlines.forEachDue(table.slotLimit(), nanos, expire);
  }

  private void expire(int slot) {
    Emitter emitter = requireNonNull(table.at(slot));
    if (emitter.held) {
      release(emitter);
    } else if (silentSinceNanos(emitter) < emitter.heardAtNanos) {
      // The other beams were heard later, so only the longest silent ones go.
      merger.prune(emitter, silentSinceNanos(emitter));
      if (merger.isOff()) {
        remove(emitter);
      } else {
        table.store(emitter, merger.state, 0, merger.length());
        schedule(emitter);
      }
    } else {
      remove(emitter);
    }
  }

  public void removeAllOf(long owner) {
    for (Emitter emitter = table.firstOf(owner); emitter != null; emitter = emitter.next) {
      remove(emitter);
    }
  }

  void remove(Emitter emitter) {
    radiosRemoved += Emitters.isHostsRadio(emitter) ? 1 : 0;
    deadlines.set(emitter.slot, Nanos.NEVER);
    table.remove(emitter);
  }

  /** How many of the hosts' own radios have gone. */
  long radiosRemoved() {
    return radiosRemoved;
  }
}
