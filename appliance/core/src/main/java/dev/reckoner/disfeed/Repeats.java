package dev.reckoner.disfeed;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import java.util.Arrays;

/**
 * Remembers the last state of each emitter system, IFF, designator and radio that was queued for a
 * host, to tell which PDUs the host can do without. Each state has one place, by a hash. One that
 * has lost its place to another is taken for news, so a full table costs packets and nothing else.
 */
final class Repeats {
  static final int PLACES = 1 << 14;

  /** A host times a state out after 2.4 of its heartbeats. This leaves a margin. */
  private static final double HEARTBEATS_BETWEEN_COPIES = 2.2;

  // The standard's heartbeats: the shortest of all, and the longest that most types have.
  private static final int LEAST_HEARTBEAT_MILLIS = 2000;
  private static final int HEARTBEAT_MILLIS = 5000;
  private static final int IFF_HEARTBEAT_MILLIS = 10_000;

  private enum Look {
    /** Whether the host has this state and will keep it until the next comes. */
    SPARE,
    /** Whether it is still the newest. */
    CURRENT,
    QUEUED_AS_REPEAT,
    QUEUED_AS_NEWS
  }

  private final long[] contents = new long[PLACES];

  // These wrap, so only differences count.
  private final int[] heardAtMillis = new int[PLACES];
  private final int[] toldAtMillis = new int[PLACES];

  /** Whether the PDU may give way. */
  boolean isSpare(byte[] data, int at, long nowNanos) {
    // A host that misses the start of a transmission loses the speech.
    boolean keyed =
        Pdu.type(data, at) == Pdu.TRANSMITTER
            && Pdu.length(data, at) >= TransmitterPdu.BYTES
            && TransmitterPdu.state(data, at) == TransmitterPdu.TRANSMITTING;
    return !keyed && !Pdu.isCoupled(data, at) && lookAtEach(Look.SPARE, data, at, nowNanos);
  }

  /** Whether a repeat that has waited would not undo a change that has overtaken it. */
  boolean isCurrent(byte[] data, int at) {
    return lookAtEach(Look.CURRENT, data, at, 0);
  }

  void noteQueued(byte[] data, int at, boolean asRepeat, long nowNanos) {
    lookAtEach(asRepeat ? Look.QUEUED_AS_REPEAT : Look.QUEUED_AS_NEWS, data, at, nowNanos);
  }

  /** For when the host may have heard other states, or lost them all. */
  void forgetAll() {
    Arrays.fill(contents, 0);
  }

  /** Returns whether the answer is yes for every state in the PDU, and there is one. */
  private boolean lookAtEach(Look look, byte[] data, int at, long nowNanos) {
    int type = Pdu.type(data, at);
    int length = Pdu.length(data, at);
    if (length < EmissionPdu.BYTES) {
      return false;
    }
    long owner = mix(mix(0, EntityStatePdu.key(data, at)), type);
    int nowMillis = Forecasts.millis(nowNanos);
    if (type == Pdu.EMISSION) {
      return lookAtSystems(look, owner, data, at, nowMillis);
    }
    if (type == Pdu.IFF && length >= IffPdu.BYTES) {
      long system =
          (long) IffPdu.systemType(data, at) << Byte.SIZE | IffPdu.systemDesignator(data, at);
      return lookAt(look, mix(owner, system), content(data, at), IFF_HEARTBEAT_MILLIS, nowMillis);
    }
    if (type == Pdu.TRANSMITTER || type == Pdu.DESIGNATOR) {
      long key = type == Pdu.TRANSMITTER ? Radios.key(data, at) : owner;
      return lookAt(look, key, content(data, at), HEARTBEAT_MILLIS, nowMillis);
    }
    return false;
  }

  /** An Emission may hold only some systems, and in version 7 only some beams of those. */
  private boolean lookAtSystems(Look look, long owner, byte[] data, int at, int nowMillis) {
    if (!EmissionPdu.isWhole(data, at, Pdu.length(data, at))) {
      // There is no telling which systems it changes.
      if (look == Look.QUEUED_AS_NEWS) {
        forgetAll();
      }
      return false;
    }
    int systems = EmissionPdu.systemCount(data, at);
    boolean all = systems > 0;
    for (int system = at + EmissionPdu.BYTES; systems > 0; systems--) {
      int end = EmissionPdu.afterSystem(data, system);
      long key = mix(owner, Bytes.u8(data, system + EmissionPdu.SYSTEM_NUMBER));
      all &= lookAt(look, key, hash(0, data, system, end), HEARTBEAT_MILLIS, nowMillis);
      system = end;
    }
    return all;
  }

  private boolean lookAt(
      Look look, long key, long content, int longestHeartbeatMillis, int nowMillis) {
    int place = (int) key & (PLACES - 1);
    boolean same = contents[place] == mix(key, content);
    if (look == Look.SPARE) {
      int untilNext = Math.min(nowMillis - heardAtMillis[place], longestHeartbeatMillis);
      return same
          && nowMillis - toldAtMillis[place] + untilNext
              <= HEARTBEATS_BETWEEN_COPIES * Math.max(untilNext, LEAST_HEARTBEAT_MILLIS);
    }
    if (look != Look.CURRENT) {
      contents[place] = mix(key, content);
      heardAtMillis[place] = nowMillis;
      toldAtMillis[place] = look == Look.QUEUED_AS_NEWS ? nowMillis : toldAtMillis[place];
    }
    return same;
  }

  /** A hash of what a PDU says of its emitter or radio, without its stamp or event ID. */
  static long content(byte[] data, int at) {
    int type = Pdu.type(data, at);
    int from =
        type == Pdu.EMISSION
            ? EmissionPdu.SYSTEM_COUNT
            : EntityStatePdu.FORCE + (type == Pdu.IFF ? Pdu.ID_BYTES : 0);
    return hash(type, data, at + from, at + Pdu.length(data, at));
  }

  private static long hash(long seed, byte[] data, int from, int to) {
    long hash = mix(seed, to - from);
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      hash = mix(hash, Bytes.i64(data, at));
    }
    for (; at < to; at++) {
      hash = mix(hash, data[at]);
    }
    return hash;
  }

  static long mix(long hash, long value) {
    long mixed = (hash ^ value) * 0x9E37_79B9_7F4A_7C15L + 1;
    mixed = (mixed ^ mixed >>> 32) * 0xBF58_476D_1CE4_E5B9L;
    return mixed ^ mixed >>> 29;
  }
}
