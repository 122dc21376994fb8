package dev.reckoner.host;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.emitters.EmitterTable;
import dev.reckoner.emitters.Emitters;
import dev.reckoner.interest.Interest;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.Origin;
import java.util.BitSet;
import java.util.List;

/** Knows which emitters' current state one host has had, and shows it those that it has missed. */
final class CatchUp {

  private final EntityTable entities;
  private final Emitters emitters;
  private final EmitterTable table;
  private final Interest interest;
  private final Origin origin;
  private final byte[] emission = new byte[Pdu.MAX_BYTES];

  // By slot: the emitters whose state the host has had, and those for showPending to look at.
  private final BitSet had = new BitSet();
  private final BitSet pending = new BitSet();

  CatchUp(EntityTable entities, Emitters emitters, Interest interest, Origin origin) {
    this.entities = entities;
    this.emitters = emitters;
    this.interest = interest;
    this.origin = origin;
    table = emitters.table();
    forgetAll();
  }

  void forgetAll() {
    had.clear();
    pending.set(0, table.slotLimit());
  }

  /** Notes whether the host gets a PDU of any type, which the world has just taken. */
  void noteOffered(int pduType, boolean passes) {
    if (EmitterKind.of(pduType) != null) {
      List<Emitter> reported = emitters.lastReported();
      for (int i = 0; i < reported.size(); i++) {
        Emitter emitter = reported.get(i);
        had.set(emitter.slot(), passes && (!emitter.isMerged() || had.get(emitter.slot())));
      }
    }
  }

  /**
   * An entity has come into view. If it was hidden, the host may have dropped whatever it had of
   * it, other than what was heard from {@code queuedSinceNanos} on and so is still on its way.
   */
  void entered(long key, boolean wasHidden, long queuedSinceNanos) {
    for (Emitter emitter = table.firstOf(key); emitter != null; emitter = emitter.next()) {
      if (wasHidden && (emitter.heardAtNanos() < queuedSinceNanos || emitter.isMerged())) {
        had.clear(emitter.slot());
      }
      pending.set(emitter.slot());
    }
  }

  void showAllOf(long key, RecordQueue.Visitor visitor) {
    entered(key, true, Nanos.NEVER);
    showMissedOf(key, visitor);
  }

  void showMissedOf(long key, RecordQueue.Visitor visitor) {
    for (Emitter emitter = table.firstOf(key); emitter != null; emitter = emitter.next()) {
      showIfMissed(emitter, visitor);
    }
  }

  void showMissedLoose(RecordQueue.Visitor visitor) {
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      Emitter emitter = table.at(slot);
      if (emitter != null && !isDelivered(emitter.owner())) {
        showIfMissed(emitter, visitor);
      }
    }
  }

  private boolean isDelivered(long key) {
    int slot = entities.slotOf(key);
    return slot != SlotIndex.NONE && interest.delivers(slot);
  }

  /** Stops once it has shown {@code mostBytes}, and carries on from there the next time. */
  void showPending(RecordQueue.Visitor visitor, int mostBytes) {
    int bytes = 0;
    for (int slot = pending.nextSetBit(0);
        slot >= 0 && bytes < mostBytes;
        slot = pending.nextSetBit(slot + 1)) {
      pending.clear(slot);
      Emitter emitter = table.at(slot);
      bytes += emitter == null ? 0 : showIfMissed(emitter, visitor);
    }
  }

  /** Returns how many bytes it has shown. */
  private int showIfMissed(Emitter emitter, RecordQueue.Visitor visitor) {
    if (had.get(emitter.slot()) || !isWanted(emitter)) {
      return 0;
    }
    if (emitter.kind() == EmitterKind.EMISSION) {
      return showSystems(emitter.owner(), visitor);
    }
    had.set(emitter.slot());
    return show(emitter.pdu(), visitor);
  }

  boolean isWanted(Emitter emitter) {
    byte[] pdu = emitter.pdu();
    return emitter.originId() != origin.id()
        && emitters.lifetimes().isCurrent(emitter)
        && !(emitter.kind() == EmitterKind.TRANSMITTER
            && TransmitterPdu.state(pdu, 0) == TransmitterPdu.OFF)
        && interest.wants(pdu, 0, Pdu.length(pdu, 0));
  }

  /** All the systems go together, because some hosts keep only an entity's last Emission PDU. */
  private int showSystems(long key, RecordQueue.Visitor visitor) {
    int bytes = 0;
    boolean begun = false;
    for (Emitter system = table.firstOf(key); system != null; system = system.next()) {
      if (system.kind() == EmitterKind.EMISSION && isWanted(system)) {
        had.set(system.slot());
        if (!begun || !append(system.pdu())) {
          bytes += begun ? show(emission, visitor) : 0;
          System.arraycopy(system.pdu(), 0, emission, 0, Pdu.length(system.pdu(), 0));
          begun = true;
        }
      }
    }
    return bytes + show(emission, visitor);
  }

  private boolean append(byte[] pdu) {
    int end = Pdu.length(emission, 0);
    int length = Pdu.length(pdu, 0) - EmissionPdu.BYTES;
    if (end + length > EmissionPdu.SHARED_BYTES
        || Pdu.version(pdu, 0) != Pdu.version(emission, 0)) {
      return false;
    }
    System.arraycopy(pdu, EmissionPdu.BYTES, emission, end, length);
    Pdu.putLength(emission, 0, end + length);
    emission[EmissionPdu.SYSTEM_COUNT]++;
    return true;
  }

  private static int show(byte[] pdu, RecordQueue.Visitor visitor) {
    int length = Pdu.length(pdu, 0);
    visitor.visit(pdu, 0, length);
    return length;
  }
}
