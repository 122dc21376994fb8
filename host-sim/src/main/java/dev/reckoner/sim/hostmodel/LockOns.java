package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import java.util.function.LongPredicate;
import org.agrona.collections.Long2LongHashMap;

/**
 * How soon a host learns that an emitter has begun to track or jam its ownship. It has learnt when
 * it has the emitter's entity, and then an Emission PDU from it that names ownship.
 */
public final class LockOns {
  /** A lock that has not been repeated for this long has ended, so the next is news. */
  private static final long LAPSE_NANOS = 12 * Nanos.SECOND;

  private final long ownshipId;
  private final Long2LongHashMap lastNamedNanos = new Long2LongHashMap(Nanos.NEVER);
  private final Long2LongHashMap untoldSinceNanos = new Long2LongHashMap(Nanos.NEVER);
  private final Waits waits = new Waits();
  private long offered;

  LockOns(long ownshipId) {
    this.ownshipId = ownshipId;
  }

  void offer(byte[] data, int at, int length, long nanos) {
    if (namesOwnship(data, at, length)) {
      long emitter = EntityStatePdu.key(data, at);
      long lastNanos = lastNamedNanos.put(emitter, nanos);
      if (lastNanos == Nanos.NEVER || nanos - lastNanos > LAPSE_NANOS) {
        untoldSinceNanos.put(emitter, nanos);
        offered++;
      }
    }
  }

  void receive(byte[] data, int at, int length, long nanos, LongPredicate hostHolds) {
    if (namesOwnship(data, at, length) && hostHolds.test(EntityStatePdu.key(data, at))) {
      long sinceNanos = untoldSinceNanos.remove(EntityStatePdu.key(data, at));
      if (sinceNanos != Nanos.NEVER) {
        waits.add(nanos - sinceNanos);
      }
    }
  }

  private boolean namesOwnship(byte[] data, int at, int length) {
    if (Pdu.type(data, at) != Pdu.EMISSION || !EmissionPdu.isWhole(data, at, length)) {
      return false;
    }
    int next = at + EmissionPdu.BYTES;
    for (int systems = EmissionPdu.systemCount(data, at); systems > 0; systems--) {
      int beams = EmissionPdu.beamCount(data, next);
      for (next += EmissionPdu.SYSTEM_BYTES; beams > 0; beams--) {
        for (int i = 0; i < EmissionPdu.targetCount(data, next); i++) {
          if (EntityKey.id(EmissionPdu.target(data, at, next, i)) == ownshipId
              && !EmissionPdu.isDeactivated(data, at, next)) {
            return true;
          }
        }
        next = EmissionPdu.afterBeam(data, next);
      }
    }
    return false;
  }

  public long offered() {
    return offered;
  }

  /** Of those that the host learnt of. */
  public Waits waits() {
    return waits;
  }
}
