package dev.reckoner.sim.replay;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.Arrival;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.agrona.collections.Long2ObjectHashMap;

/** The last PDUs of the types that have a heartbeat, and of which the world keeps no state. */
final class OtherFixtures {
  static final int UNDERWATER_ACOUSTIC = 29;
  static final int SUPPLEMENTAL_EMISSION = 30;
  static final int AGGREGATE_STATE = 33;

  private static final int MOST_BYTES = 16 << 20;
  private static final int LEAST_PDU_BYTES = 28;

  private final Long2ObjectHashMap<List<Fixture>> byOwner = new Long2ObjectHashMap<>();
  private int bytes;
  private long refused;

  /** 2.4 times the longest heartbeat in common use; 0 for a type that is not kept here. */
  static long timeoutNanos(int type) {
    return Nanos.SECOND
        * switch (type) {
          case Pdu.RECEIVER -> 144;
          case UNDERWATER_ACOUSTIC, SUPPLEMENTAL_EMISSION -> 432;
          case AGGREGATE_STATE -> 72;
          default -> 0;
        };
  }

  /** Takes a PDU of any type. */
  void accept(Arrival pdu, long destination) {
    int type = pdu.type();
    if (timeoutNanos(type) == 0
        || pdu.length < LEAST_PDU_BYTES
        || !Pdu.isKnownVersion(Pdu.version(pdu.data, pdu.at))
        || !EntityKey.namesOne(pdu.key())) {
      return;
    }
    int number =
        type == Pdu.RECEIVER ? Bytes.u16(pdu.data, pdu.at + TransmitterPdu.RADIO_NUMBER) : 0;
    long identity = (long) number << Byte.SIZE | type;
    remove(pdu.key(), old -> old.identity() == identity);
    if (bytes + pdu.length > MOST_BYTES) {
      refused++;
      return;
    }
    byte[] copy = Arrays.copyOfRange(pdu.data, pdu.at, pdu.at + pdu.length);
    Pdu.putLength(copy, 0, copy.length);
    Pdu.putCoupled(copy, 0, false);
    bytes += copy.length;
    byOwner
        .computeIfAbsent(pdu.key(), (long key) -> new ArrayList<>())
        .add(
            new Fixture(
                identity, new Announcement(copy, pdu.source, destination), pdu.nowNanos, false));
  }

  /** Those of this ID that have not timed out. Their bytes are not to be changed. */
  List<Fixture> of(long owner, long nowNanos) {
    remove(owner, old -> nowNanos - old.heardAtNanos() >= timeoutNanos(Pdu.type(old.pdu(), 0)));
    return byOwner.getOrDefault(owner, List.of());
  }

  /** Aggregates are numbered apart from entities, so one that shares the ID stays. */
  void entityGone(long owner) {
    remove(owner, old -> Pdu.type(old.pdu(), 0) != AGGREGATE_STATE);
  }

  private void remove(long owner, Predicate<Fixture> which) {
    List<Fixture> kept = byOwner.get(owner);
    if (kept != null) {
      bytes -= kept.stream().filter(which).mapToInt(old -> old.pdu().length).sum();
      if (kept.removeIf(which) && kept.isEmpty()) {
        byOwner.remove(owner);
      }
    }
  }

  void forEachOwner(LongConsumer visitor) {
    byOwner.keySet().forEach(visitor::accept);
  }

  long refused() {
    return refused;
  }
}
