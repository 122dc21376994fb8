package dev.reckoner.emitters;

import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EmitterPdus;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every emitter, kept up to date from its PDUs. Origins are known by ID, and hosts' are over 0. */
public final class Emitters {
  private final FigureValues<CoreFigure> counters;
  private final EmitterTable table;
  private final EmitterLifetimes lifetimes;
  private final BeamMerger merger = new BeamMerger();
  private final List<Emitter> lastReported = new ArrayList<>();
  private long radiosHandedOver;

  // Of the PDU that is being taken.
  private long owner;
  private int originId;
  private long source;
  private long nowNanos;

  public Emitters(FigureValues<CoreFigure> counters) {
    this.counters = counters;
    table = new EmitterTable(counters);
    lifetimes = new EmitterLifetimes(table, merger);
  }

  public EmitterTable table() {
    return table;
  }

  public EmitterLifetimes lifetimes() {
    return lifetimes;
  }

  /** The emitters to which the last PDU of any {@link EmitterKind} gave a new state. */
  public List<Emitter> lastReported() {
    return lastReported;
  }

  /** A number that changes whenever a host's own radio comes or goes. */
  public long hostRadioChanges() {
    return radiosHandedOver + lifetimes.radiosRemoved();
  }

  static boolean isHostsRadio(Emitter emitter) {
    return emitter.kind == EmitterKind.TRANSMITTER && emitter.originId > 0;
  }

  /** Takes a PDU of any type. One that cannot be read changes nothing. */
  public void accept(byte[] data, int at, int length, int originId, long source, long nowNanos) {
    EmitterKind kind = EmitterKind.of(Pdu.type(data, at));
    if (kind == null) {
      return;
    }
    lastReported.clear();
    if (!EmitterPdus.isReadable(data, at, length)) {
      counters.increment(CoreFigure.EMITTER_PDUS_UNREAD);
      return;
    }
    owner = EntityStatePdu.key(data, at);
    this.originId = originId;
    this.source = source;
    this.nowNanos = nowNanos;
    switch (kind) {
      case TRANSMITTER -> acceptTransmitter(data, at, length);
      case IFF -> replace(kind, kind.numberIn(data, at), data, at, length);
      case EMISSION -> acceptSystems(data, at);
      case DESIGNATOR -> {
        if (DesignatorPdu.isOff(data, at)) {
          remove(table.find(owner, kind, kind.numberIn(data, at)));
        } else {
          replace(kind, kind.numberIn(data, at), data, at, length);
        }
      }
    }
  }

  private void acceptTransmitter(byte[] data, int at, int length) {
    int number = TransmitterPdu.radioNumber(data, at);
    Emitter old = table.find(owner, EmitterKind.TRANSMITTER, number);
    int oldOriginId = old == null ? 0 : old.originId;
    replace(EmitterKind.TRANSMITTER, number, data, at, length);
    if (oldOriginId != originId && Math.max(oldOriginId, originId) > 0 && !lastReported.isEmpty()) {
      radiosHandedOver++;
    }
  }

  private void acceptSystems(byte[] data, int at) {
    int system = at + EmissionPdu.BYTES;
    for (int left = EmissionPdu.systemCount(data, at); left > 0; left--) {
      int number = EmitterKind.EMISSION.numberIn(data, system);
      Emitter old = table.find(owner, EmitterKind.EMISSION, number);
      merger.merge(old, data, at, system, nowNanos);
      if (!merger.fits()) {
        refuse(old);
      } else if (merger.isOff()) {
        remove(old);
      } else {
        Emitter kept = store(EmitterKind.EMISSION, number, merger.state, 0, merger.length());
        if (kept != null) {
          reported(kept, merger.keptBeams());
        }
      }
      system = EmissionPdu.afterSystem(data, system);
    }
  }

  private void replace(EmitterKind kind, int number, byte[] data, int at, int length) {
    if (length > Pdu.MAX_BYTES) {
      refuse(table.find(owner, kind, number));
      return;
    }
    Emitter kept = store(kind, number, data, at, length);
    if (kept != null) {
      Pdu.putLength(kept.data, 0, length);
      reported(kept, false);
    }
  }

  private @Nullable Emitter store(EmitterKind kind, int number, byte[] data, int at, int length) {
    Emitter emitter = table.find(owner, kind, number);
    emitter = emitter == null ? table.add(owner, kind, number) : emitter;
    if (emitter == null || !table.store(emitter, data, at, length)) {
      refuse(emitter);
      return null;
    }
    return emitter;
  }

  private void reported(Emitter emitter, boolean merged) {
    // The Attribute PDU that may have come with it is not kept.
    Pdu.putCoupled(emitter.data, 0, false);
    emitter.originId = originId;
    emitter.source = source;
    emitter.merged = merged;
    lifetimes.heard(emitter, nowNanos);
    lastReported.add(emitter);
  }

  /** The old state goes too, since it is known to be out of date. */
  private void refuse(@Nullable Emitter old) {
    counters.increment(CoreFigure.EMITTERS_REFUSED);
    remove(old);
  }

  private void remove(@Nullable Emitter emitter) {
    if (emitter != null) {
      lifetimes.remove(emitter);
    }
  }

  /** Gives one origin's emitters to another. */
  public void transfer(int fromId, int toId) {
    radiosHandedOver++;
    table.forEach(
        emitter -> emitter.originId = emitter.originId == fromId ? toId : emitter.originId);
  }

  /** A host that has left may come back as a stranger, and must not then be told of its own. */
  public void orphan(int hostOriginId) {
    table.forEach(emitter -> emitter.orphaned |= emitter.originId == hostOriginId);
  }
}
