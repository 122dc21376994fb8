package dev.reckoner.disfeed;

import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EmitterPdus;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.emitters.EmitterTable;
import dev.reckoner.emitters.Emitters;
import dev.reckoner.math.Nanos;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sends an old host the state of version 7's radios and emitters again before it times them out. A
 * parked radio reports once a minute, and such a host gives it up after 12 s.
 */
final class Reminders {
  /** Every state is looked at this often, a slice in each frame. */
  private static final long ROUND_NANOS = Nanos.SECOND / 4;

  /** A sender's own heartbeat may be a tenth late, and then needs no reminder. */
  private static final double HEARTBEATS_BEFORE_REMINDER = 1.1;

  private static final double HEARTBEATS_BEFORE_TIMEOUT = 2.4;

  /** Queues a state that the box has made. */
  interface Sender {
    void queue(byte[] data, int at, int length, long nowNanos);
  }

  private final Emitters emitters;
  private final EmitterTable table;
  private final Predicate<Emitter> wanted;
  private final Sender sender;
  private final KeptReceivers receivers;
  private final long[] toldAtNanos = new long[EmitterTable.SLOTS];
  private final byte[] pdu = new byte[Pdu.MAX_BYTES];
  private int nextSlot;
  private int nextReceiver;

  Reminders(Emitters emitters, Predicate<Emitter> wanted, KeptReceivers receivers, Sender sender) {
    this.emitters = emitters;
    this.wanted = wanted;
    this.receivers = receivers;
    this.sender = sender;
    table = emitters.table();
  }

  /** Takes a PDU for the host, in the version in which it came. */
  void noteOffered(byte[] data, int at, long nowNanos) {
    if (Pdu.type(data, at) == Pdu.RECEIVER) {
      receivers.note(data, at, nowNanos);
    }
  }

  /** Takes a PDU of any type that has been sent, or is sure to be. */
  void noteTold(byte[] data, int at, long nowNanos) {
    EmitterKind kind = EmitterKind.of(Pdu.type(data, at));
    if (kind == null || !EmitterPdus.isReadable(data, at, Pdu.length(data, at))) {
      return;
    }
    long owner = EntityStatePdu.key(data, at);
    if (kind != EmitterKind.EMISSION) {
      noteTold(table.find(owner, kind, kind.numberIn(data, at)), nowNanos);
      return;
    }
    int system = at + EmissionPdu.BYTES;
    for (int left = EmissionPdu.systemCount(data, at); left > 0; left--) {
      noteTold(table.find(owner, kind, kind.numberIn(data, system)), nowNanos);
      system = EmissionPdu.afterSystem(data, system);
    }
  }

  private void noteTold(@Nullable Emitter emitter, long nowNanos) {
    if (emitter != null) {
      toldAtNanos[emitter.slot()] = nowNanos;
    }
  }

  /** Call once a frame. */
  void queueDue(long heartbeatNanos, long frameNanos, long nowNanos) {
    for (long left = slice(table.slotLimit(), frameNanos); left > 0; left--) {
      nextSlot = (nextSlot + 1) % table.slotLimit();
      Emitter emitter = table.at(nextSlot);
      if (emitter != null && isDue(emitter, heartbeatNanos, nowNanos)) {
        toldAtNanos[nextSlot] = nowNanos;
        queueAsOfNow(emitter.pdu(), emitter.heardAtNanos(), nowNanos);
      }
    }
    long toldBeforeNanos = nowNanos - (long) (HEARTBEATS_BEFORE_REMINDER * heartbeatNanos);
    long heardAfterNanos = nowNanos - emitters.lifetimes().timeoutNanos(EmitterKind.TRANSMITTER);
    for (long left = slice(receivers.slotLimit(), frameNanos); left > 0; left--) {
      nextReceiver = (nextReceiver + 1) % receivers.slotLimit();
      KeptReceivers.Kept kept = receivers.live(nextReceiver, heardAfterNanos);
      if (kept != null && kept.toldAtNanos <= toldBeforeNanos && receivers.isWanted(kept)) {
        kept.toldAtNanos = nowNanos;
        queueAsOfNow(kept.pdu, kept.heardAtNanos, nowNanos);
      }
    }
  }

  private static long slice(int slots, long frameNanos) {
    return Math.min(slots, (slots * frameNanos + ROUND_NANOS - 1) / ROUND_NANOS);
  }

  /** A state that the host would keep as long as the box does needs no reminder. */
  private boolean isDue(Emitter emitter, long entityHeartbeatNanos, long nowNanos) {
    long heartbeatNanos = (emitter.kind() == EmitterKind.IFF ? 2 : 1) * entityHeartbeatNanos;
    long toldNanos = toldAtNanos[emitter.slot()];
    return nowNanos - toldNanos >= HEARTBEATS_BEFORE_REMINDER * heartbeatNanos
        && emitters.lifetimes().deadlineNanos(emitter) - toldNanos
            > HEARTBEATS_BEFORE_TIMEOUT * heartbeatNanos
        && Pdu.version(emitter.pdu(), 0) == 7
        && wanted.test(emitter);
  }

  /** The stamp moves on, since a host may ignore a PDU that is no newer than the last. */
  private void queueAsOfNow(byte[] state, long heardAtNanos, long nowNanos) {
    int length = Pdu.length(state, 0);
    System.arraycopy(state, 0, pdu, 0, length);
    Pdu.putTimestamp(pdu, 0, Timestamp.plus(Pdu.timestamp(pdu, 0), nowNanos - heardAtNanos));
    sender.queue(pdu, 0, length, nowNanos);
  }
}
