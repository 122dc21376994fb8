package dev.reckoner.box;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.metrics.Counter;
import dev.reckoner.metrics.Counters;
import dev.reckoner.world.Entity;
import dev.reckoner.world.World;
import java.util.Arrays;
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
        counters.increment(defect.counter());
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
    Entity entity = isState ? find(EntityStatePdu.key(data, at), likely) : null;
    if (origin == Entity.LAN
        && (entity == null
            ? echoes.isEcho(data, at, length, nowNanos)
            : entity.owner() != Entity.LAN)) {
      echoed++;
      counters.add(Counter.PDUS_ECHOED, takeCoupled(data, origin, nowNanos) ? 2 : 1);
      return null;
    }
    if (isState) {
      Defect defect = world.acceptState(entity, data, at, source, origin, nowNanos);
      if (defect != null) {
        return defect;
      }
      if (Pdu.length(data, at) == 0) {
        counters.increment(Counter.PDUS_ZERO_LENGTH);
        world.scorekeeper().noteZeroLength(EntityStatePdu.key(data, at));
      }
    } else {
      counters.increment(Counter.PDUS_PASSED);
      world.acceptOther(data, at, length, source, nowNanos);
    }
    if (takeCoupled(data, origin, nowNanos)) {
      counters.increment(Counter.PDUS_PASSED);
      world.acceptOther(data, cursor.at(), cursor.length(), source, nowNanos);
      offerPair(data, at, length, origin, nowNanos);
    } else if (!isState) {
      hosts.offer(data, at, length, -1, origin, nowNanos);
    }
    return null;
  }

  private @Nullable Entity find(long key, @Nullable Entity likely) {
    return likely != null && likely.key() == key ? likely : world.entities().find(key);
  }

  /** Padding counts from a datagram's start, so a pair that leaves alone may have to lose it. */
  private void offerPair(byte[] data, int at, int length, int origin, long nowNanos) {
    int gap = cursor.at() - at;
    if (gap == length || gap == Pdu.aligned(length)) {
      hosts.offer(data, at, gap + cursor.length(), cursor.at(), origin, nowNanos);
      return;
    }
    byte[] pair = Arrays.copyOfRange(data, at, at + length + cursor.length());
    System.arraycopy(data, cursor.at(), pair, length, cursor.length());
    hosts.offer(pair, 0, pair.length, length, origin, nowNanos);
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
