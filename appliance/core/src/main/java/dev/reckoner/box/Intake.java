package dev.reckoner.box;

import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.Defect;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Mistake;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.dis.Quirk;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.world.Arrival;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.Origin;
import dev.reckoner.world.TypeRates;
import dev.reckoner.world.World;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the PDUs of a datagram: bad, unwanted, an echo, a state for the world, or one to pass on.
 */
final class Intake {
  private final World world;
  private final EntityTable table;
  private final TypeRates types;
  private final Hosts hosts;
  private final FigureValues<CoreFigure> counters;
  private final Complaints complaints;
  private final PduCursor cursor = new PduCursor();
  private final Arrival pdu = new Arrival();
  private final EchoFilter echoes = new EchoFilter();
  private final boolean[] takesExercise = new boolean[256];
  private final byte[] mended = new byte[1 << 16];

  /** What became of a datagram's PDUs. */
  static final class Tally {
    int pdus;
    int malformed;
    int echoed;
  }

  private final Tally tally = new Tally();

  Intake(World world, Hosts hosts, FigureValues<CoreFigure> counters, Complaints complaints) {
    this.world = world;
    this.hosts = hosts;
    this.counters = counters;
    this.complaints = complaints;
    table = world.entities();
    types = world.types();
  }

  void takeExercises(Set<Integer> exercises) {
    for (int exercise = 0; exercise < takesExercise.length; exercise++) {
      takesExercise[exercise] = exercises.isEmpty() || exercises.contains(exercise);
    }
  }

  /** Call before the datagrams of a batch. */
  void begin(DatagramBatch batch, Origin origin, long nowNanos) {
    pdu.origin = origin;
    pdu.nowNanos = nowNanos;
    table.fetchAhead(batch);
  }

  /** Takes one datagram of the batch. The tally lasts until the next. */
  Tally receive(DatagramBatch batch, int index) {
    tally.pdus = tally.malformed = tally.echoed = 0;
    pdu.source = batch.source(index);
    for (cursor.reset(batch.data(), batch.offset(index), batch.length(index)); cursor.next(); ) {
      tally.pdus++;
      pdu.moveTo(batch.data(), cursor.at(), cursor.length());
      Defect defect = cursor.defect() == null ? accept() : cursor.defect();
      if (defect != null) {
        reject(defect);
      }
    }
    if (cursor.hasTrailingBytes()) {
      counters.increment(CoreFigure.DATAGRAMS_WITH_TRAILING_BYTES);
    }
    return tally;
  }

  private void reject(Defect defect) {
    tally.malformed++;
    counters.increment(CoreFigure.PDUS_MALFORMED);
    counters.increment(CoreFigure.of(defect));
    Mistake mistake = world.scorekeeper().noteMalformed(defect, pdu, cursor.available());
    complaints.malformed(defect, mistake, pdu.source, pdu.nowNanos);
  }

  private @Nullable Defect accept() {
    types.count(pdu.type());
    if (!pdu.origin.isLan()) {
      echoes.remember(pdu.data, pdu.at, pdu.length, pdu.nowNanos);
    }
    if (!takesExercise[Pdu.exercise(pdu.data, pdu.at)]) {
      counters.increment(CoreFigure.PDUS_WRONG_EXERCISE);
      world.scorekeeper().noteWrongExercise(pdu);
      return null;
    }
    if (pdu.origin.isLan() && echoes.isEcho(pdu.data, pdu.at, pdu.length, pdu.nowNanos)) {
      tally.echoed++;
      counters.add(CoreFigure.PDUS_ECHOED, takeCoupled() ? 2 : 1);
      return null;
    }
    if (!Pdu.isEntityState(pdu.type())) {
      takeOther();
      passOn(true);
      return null;
    }
    int slot = table.slotOf(pdu.key());
    Defect defect = world.acceptState(pdu, slot);
    boolean stray = slot == SlotIndex.NONE && !createsEntity();
    if (defect == null
        && (stray || Pdu.length(pdu.data, pdu.at) == 0 || Pdu.isCoupled(pdu.data, pdu.at))) {
      passOn(stray);
    }
    return defect;
  }

  private boolean createsEntity() {
    return pdu.type() == Pdu.ENTITY_STATE
        && (EntityStatePdu.appearance(pdu.data, pdu.at) & EntityStatePdu.DEACTIVATED) == 0;
  }

  private void takeOther() {
    counters.increment(CoreFigure.PDUS_PASSED);
    world.acceptOther(pdu);
  }

  /** Offers the hosts the PDU with its coupled Attribute if it has one, and otherwise if asked. */
  private void passOn(boolean evenAlone) {
    int at = pdu.at;
    int length = pdu.length;
    boolean lacksLength = noteIfZeroLength();
    int attributeAt = -1;
    if (takeCoupled()) {
      pdu.moveTo(pdu.data, cursor.at(), cursor.length());
      takeOther();
      // Padding counts from a datagram's start, so a pair that leaves alone may have to lose it.
      int gap = pdu.at - at;
      if (noteIfZeroLength() || lacksLength || (gap != length && gap != Pdu.aligned(length))) {
        mend(at, length, 0);
        mend(pdu.at, pdu.length, length);
        attributeAt = length;
        pdu.moveTo(mended, 0, length + pdu.length);
      } else {
        attributeAt = pdu.at;
        pdu.moveTo(pdu.data, at, gap + pdu.length);
      }
    } else if (!evenAlone) {
      return;
    } else if (lacksLength) {
      mend(at, length, 0);
      pdu.moveTo(mended, 0, length);
    }
    hosts.offer(pdu, attributeAt);
  }

  private boolean noteIfZeroLength() {
    boolean zero = Pdu.length(pdu.data, pdu.at) == 0;
    if (zero) {
      world.scorekeeper().noteQuirk(Quirk.ZERO_LENGTH, pdu);
    }
    return zero;
  }

  /**
   * Copies a PDU with its true length. The datagram stays as it came, for the recorder and the LAN.
   */
  private void mend(int at, int length, int to) {
    System.arraycopy(pdu.data, at, mended, to, length);
    Pdu.putLength(mended, to, length);
  }

  private boolean takeCoupled() {
    if (!cursor.nextIfCoupled()) {
      return false;
    }
    tally.pdus++;
    types.count(Pdu.ATTRIBUTE);
    if (!pdu.origin.isLan()) {
      echoes.remember(pdu.data, cursor.at(), cursor.length(), pdu.nowNanos);
    }
    return true;
  }
}
