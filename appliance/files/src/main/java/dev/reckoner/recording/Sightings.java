package dev.reckoner.recording;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EmitterPdus;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.dis.FreezeOrder;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.dis.VariableRecord;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Finds the PDUs that leave something in a world, and tells the {@link Trails} of them. It tells
 * them of many at once, since the trails leave the processor's cache between one datagram and the
 * next.
 */
final class Sightings {
  // Each is four longs: the entity's key, the place, the time, and what it is below its detail.
  private static final int LONGS = 4;
  private static final int BATCH = 16_384;
  private static final int FETCHED = 64;

  /** Set in the key, if the detail is an emitter's number and not a state's timestamp. */
  private static final long EMITTER = Long.MIN_VALUE;

  private final Trails trails;
  private final PduCursor cursor = new PduCursor();
  private final byte[] merged = new byte[EntityStatePdu.MAX_BYTES];
  private final long[] batch = new long[BATCH * LONGS];
  private final @Nullable Trail[] fetched = new Trail[FETCHED];
  private int end;

  /** Keeps the compiler from dropping the loads that fetch ahead. */
  @SuppressWarnings("UnusedVariable")
  private long touched;

  Sightings(Trails trails) {
    this.trails = trails;
  }

  void addDatagram(long place, long nanos, byte[] data, int at, int length) {
    if (isOneState(data, at, length)) {
      addState(place, nanos, data, at);
      return;
    }
    for (cursor.reset(data, at, length); cursor.next(); ) {
      if (cursor.defect() == null) {
        addPdu(place + (cursor.at() - at), nanos, data, cursor.at(), cursor.length());
      }
    }
  }

  /** Most datagrams are, and need no cursor. */
  private static boolean isOneState(byte[] data, int at, int length) {
    return length >= EntityStatePdu.BYTES
        && Pdu.type(data, at) == Pdu.ENTITY_STATE
        && Pdu.isKnownVersion(Pdu.version(data, at))
        && Pdu.length(data, at) == length
        && EntityStatePdu.length(data, at) <= length;
  }

  private void addState(long place, long nanos, byte[] data, int at) {
    if (MotionBounds.check(data, at) == null) {
      int parked = EntityStatePdu.isStationary(data, at) ? Trail.PARKED : 0;
      int what = Trail.WHOLE | parked | appearance(data, at);
      add(EntityStatePdu.key(data, at), place, nanos, what, Pdu.timestamp(data, at));
    }
  }

  private void addPdu(long place, long nanos, byte[] data, int at, int length) {
    int type = Pdu.type(data, at);
    switch (type) {
      case Pdu.ENTITY_STATE -> addState(place, nanos, data, at);
      case Pdu.ENTITY_STATE_UPDATE -> addUpdate(place, nanos, data, at);
      case Pdu.TRANSMITTER, Pdu.IFF, Pdu.DESIGNATOR, Pdu.EMISSION -> {
        if (EmitterPdus.isReadable(data, at, length)) {
          int what = type == Pdu.EMISSION ? Trail.FROZEN | beamsNamed(data, at) : Trail.WHOLE;
          int number = type << 24 | emitterNumber(type, data, at);
          add(EntityStatePdu.key(data, at) | EMITTER, place, nanos, what, number);
        }
      }
      default -> {
        FreezeOrder order = FreezeOrder.read(data, at, length, nanos, 0);
        if (order != null && Pdu.isKnownVersion(Pdu.version(data, at))) {
          drain();
          trails.addOrder(order, place, nanos);
        }
      }
    }
  }

  private void addUpdate(long place, long nanos, byte[] data, int at) {
    merged[EntityStatePdu.RECORD_COUNT] = 0;
    EntityStateUpdatePdu.merge(data, at, merged);
    if (MotionBounds.check(merged, 0) != null) {
      return;
    }
    int shape = 0;
    for (int i = 0; i < EntityStatePdu.recordCount(merged, 0); i++) {
      int record = EntityStatePdu.recordOffset(i);
      shape =
          mix(
              mix(shape, VariableRecord.kind(merged, record)),
              VariableRecord.partType(merged, record));
    }
    int what = shape << Trail.SHAPE_SHIFT | appearance(merged, 0);
    add(EntityStatePdu.key(data, at), place, nanos, what, Pdu.timestamp(data, at));
  }

  private static int appearance(byte[] data, int at) {
    int bits = EntityStatePdu.appearance(data, at);
    return ((bits & EntityStatePdu.FROZEN) == 0 ? 0 : Trail.FROZEN)
        | ((bits & EntityStatePdu.DEACTIVATED) == 0 ? 0 : Trail.DEACTIVATED);
  }

  private static int emitterNumber(int type, byte[] data, int at) {
    return switch (type) {
      case Pdu.TRANSMITTER -> TransmitterPdu.radioNumber(data, at);
      case Pdu.IFF -> IffPdu.systemType(data, at) << Byte.SIZE | IffPdu.systemDesignator(data, at);
      case Pdu.DESIGNATOR -> DesignatorPdu.code(data, at);
      default -> 0;
    };
  }

  private static int beamsNamed(byte[] data, int at) {
    int shape = mix(0, Pdu.version(data, at));
    int next = at + EmissionPdu.BYTES;
    for (int systems = EmissionPdu.systemCount(data, at); systems > 0; systems--) {
      int beams = EmissionPdu.beamCount(data, next);
      shape = mix(shape, beams << Byte.SIZE | Bytes.u8(data, next + EmissionPdu.SYSTEM_NUMBER));
      for (next += EmissionPdu.SYSTEM_BYTES; beams > 0; beams--) {
        int number = Bytes.u8(data, next + EmissionPdu.BEAM_NUMBER);
        shape = mix(shape, EmissionPdu.isDeactivated(data, at, next) ? ~number : number);
        next = EmissionPdu.afterBeam(data, next);
      }
    }
    return shape << Trail.SHAPE_SHIFT;
  }

  private static int mix(int hash, int value) {
    return Integer.rotateLeft((hash + value + 1) * 0x9E37_79B9, 15);
  }

  private void add(long key, long place, long nanos, int what, int detail) {
    batch[end] = key;
    batch[end + 1] = place;
    batch[end + 2] = nanos;
    batch[end + 3] = (long) detail << 32 | Integer.toUnsignedLong(what);
    end += LONGS;
    if (end == batch.length) {
      drain();
    }
  }

  private void drain() {
    for (int from = 0; from < end; from += FETCHED * LONGS) {
      int until = Math.min(end, from + FETCHED * LONGS);
      trails.enforceCaps(batch[from + 2]);
      fetchAhead(from, until);
      for (int at = from, i = 0; at < until; at += LONGS, i++) {
        long key = batch[at];
        Trail known = fetched[i];
        Trail entity = known == null ? trails.ofEntity(key & ~EMITTER) : known;
        int what = (int) batch[at + 3];
        int detail = (int) (batch[at + 3] >> 32);
        if (key >= 0) {
          trails.add(entity, batch[at + 1], batch[at + 2], what, detail);
        } else {
          trails.addEmitter(entity, detail, batch[at + 1], batch[at + 2], what);
        }
      }
    }
    end = 0;
  }

  /** Loads that do not wait for each other miss the cache together, and not one after another. */
  private void fetchAhead(int from, int until) {
    int count = 0;
    for (int at = from; at < until; at += LONGS) {
      fetched[count++] = trails.find(batch[at] & ~EMITTER);
    }
    for (int i = 0; i < count; i++) {
      Trail trail = fetched[i];
      touched += trail == null ? 0 : trail.touch();
    }
  }

  /** Says that an unknown amount before this time has not been seen. */
  void missed(long nanos) {
    trails.forget(nanos, true);
  }

  /** Lists the places of the PDUs that still matter. Returns false if some may be missing. */
  boolean sweep(long nowNanos, LongArrayList places) {
    drain();
    return trails.sweep(nowNanos, places);
  }
}
