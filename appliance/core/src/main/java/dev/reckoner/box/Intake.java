package dev.reckoner.box;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.dis.Quirk;
import dev.reckoner.metrics.Counter;
import dev.reckoner.metrics.Counters;
import dev.reckoner.world.Entity;
import dev.reckoner.world.World;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the PDUs of a datagram: bad, unwanted, an echo, a state for the world, or one to pass on.
 */
final class Intake {
  private final World world;
  private final Hosts hosts;
  private final Counters<Counter> counters;
  private final Complaints complaints;
  private final PduCursor cursor = new PduCursor();
  private final EchoFilter echoes = new EchoFilter();
  private final boolean[] takesExercise = new boolean[256];
  private final byte[] mended = new byte[1 << 16];

  // What the last datagram held.
  int pdus;
  int malformed;
  int echoed;

  Intake(World world, Hosts hosts, Counters<Counter> counters, Complaints complaints) {
    this.world = world;
    this.hosts = hosts;
    this.counters = counters;
    this.complaints = complaints;
  }

  void takeExercises(Set<Integer> exercises) {
    for (int exercise = 0; exercise < takesExercise.length; exercise++) {
      takesExercise[exercise] = exercises.isEmpty() || exercises.contains(exercise);
    }
  }

  /**
   * {@code origin} is {@link Entity#LAN} or a host's number. {@code likely} spares a search if it
   * is the entity named.
   */
  void receive(
      byte[] data,
      int offset,
      int length,
      long source,
      int origin,
      @Nullable Entity likely,
      long nowNanos) {
    pdus = malformed = echoed = 0;
    for (cursor.reset(data, offset, length); cursor.next(); ) {
      pdus++;
      int at = cursor.at();
      int pduLength = cursor.length();
      Defect defect = cursor.defect();
      if (defect == null) {
        defect = accept(data, at, pduLength, source, origin, likely, nowNanos);
      }
      if (defect != null) {
        malformed++;
        counters.increment(Counter.PDUS_MALFORMED);
        counters.increment(Counter.of(defect));
        world.scorekeeper().noteMalformed(defect, data, at, pduLength, source, nowNanos);
        complaints.malformed(defect, source, nowNanos);
      }
    }
    if (cursor.hasTrailingBytes()) {
      counters.increment(Counter.DATAGRAMS_WITH_TRAILING_BYTES);
    }
  }

  private @Nullable Defect accept(
      byte[] data,
      int at,
      int length,
      long source,
      int origin,
      @Nullable Entity likely,
      long nowNanos) {
    boolean isState = Pdu.isEntityState(Pdu.type(data, at));
    if (origin != Entity.LAN) {
      echoes.remember(data, at, length, nowNanos);
    }
    if (!takesExercise[Pdu.exercise(data, at)]) {
      counters.increment(Counter.PDUS_WRONG_EXERCISE);
      world.scorekeeper().noteWrongExercise(data, at, length, source, nowNanos);
      return null;
    }
    if (origin == Entity.LAN && echoes.isEcho(data, at, length, nowNanos)) {
      echoed++;
      counters.add(Counter.PDUS_ECHOED, takeCoupled(data, origin, nowNanos) ? 2 : 1);
      return null;
    }
    Entity entity = isState ? find(EntityStatePdu.key(data, at), likely) : null;
    if (isState) {
      Defect defect = world.acceptState(entity, data, at, source, origin, nowNanos);
      if (defect != null) {
        return defect;
      }

    } else {
      counters.increment(Counter.PDUS_PASSED);
      world.acceptOther(data, at, length, source, nowNanos);
    }
    boolean lacksLength = noteIfZeroLength(data, at, length);
    if (takeCoupled(data, origin, nowNanos)) {
      counters.increment(Counter.PDUS_PASSED);
      world.acceptOther(data, cursor.at(), cursor.length(), source, nowNanos);
      lacksLength |= noteIfZeroLength(data, cursor.at(), cursor.length());
      offerPair(data, at, length, lacksLength, origin, nowNanos);
    } else if (!isState || (entity == null && !createsEntity(data, at))) {
      if (lacksLength) {
        mend(data, at, length, 0);
      }
      hosts.offer(lacksLength ? mended : data, lacksLength ? 0 : at, length, -1, origin, nowNanos);
    }
    return null;
  }

  private static boolean createsEntity(byte[] data, int at) {
    return Pdu.type(data, at) == Pdu.ENTITY_STATE
        && (EntityStatePdu.appearance(data, at) & EntityStatePdu.DEACTIVATED) == 0;
  }

  private @Nullable Entity find(long key, @Nullable Entity likely) {
    return likely != null && likely.key() == key ? likely : world.entities().find(key);
  }

  private boolean noteIfZeroLength(byte[] data, int at, int length) {
    boolean zero = Pdu.length(data, at) == 0;
    if (zero) {
      world.scorekeeper().noteQuirk(Quirk.ZERO_LENGTH, data, at, length);
    }
    return zero;
  }

  /** Copies a PDU with its true length. The datagram stays as it came, for the recorder and LAN. */
  private void mend(byte[] data, int at, int length, int to) {
    System.arraycopy(data, at, mended, to, length);
    Pdu.putLength(mended, to, length);
  }

  /** Padding counts from a datagram's start, so a pair that leaves alone may have to lose it. */
  private void offerPair(
      byte[] data, int at, int length, boolean lacksLength, int origin, long nowNanos) {
    int gap = cursor.at() - at;
    if (!lacksLength && (gap == length || gap == Pdu.aligned(length))) {
      hosts.offer(data, at, gap + cursor.length(), cursor.at(), origin, nowNanos);
      return;
    }
    mend(data, at, length, 0);
    mend(data, cursor.at(), cursor.length(), length);
    hosts.offer(mended, 0, length + cursor.length(), length, origin, nowNanos);
  }

  private boolean takeCoupled(byte[] data, int origin, long nowNanos) {
    if (!cursor.nextIfCoupled()) {
      return false;
    }
    pdus++;
    if (origin != Entity.LAN) {
      echoes.remember(data, cursor.at(), cursor.length(), nowNanos);
    }
    return true;
  }
}
