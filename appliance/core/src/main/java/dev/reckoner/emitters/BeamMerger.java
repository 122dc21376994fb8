package dev.reckoner.emitters;

import static dev.reckoner.dis.EmissionPdu.BYTES;
import static dev.reckoner.dis.EmissionPdu.SYSTEM_BYTES;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.Pdu;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Works out one emission system's new state, in the form that an {@link Emitter} keeps it. */
final class BeamMerger {
  private static final int MAX_BEAMS = 0xFF;
  private static final int FIRST_BEAM = BYTES + SYSTEM_BYTES;

  final byte[] state = new byte[Pdu.MAX_BYTES + MAX_BEAMS * Long.BYTES];

  private final long[] heardAtNanos = new long[MAX_BEAMS];
  private final BitSet listed = new BitSet(256);
  private int end;
  private int beams;
  private int beamsKept;
  private boolean overflowed;

  /**
   * Applies one system of a whole PDU. In version 7 the beams that it leaves out stay, unless it
   * lists none at all, which can only mean that the system is off.
   */
  void merge(@Nullable Emitter old, byte[] data, int at, int system, long nowNanos) {
    begin(data, at, system);
    int count = EmissionPdu.beamCount(data, system);
    if (old != null && count > 0 && Pdu.version(data, at) == 7 && Pdu.version(old.data, 0) == 7) {
      for (int i = 0, beam = system + SYSTEM_BYTES; i < count; i++) {
        listed.set(Bytes.u8(data, beam + EmissionPdu.BEAM_NUMBER));
        beam = EmissionPdu.afterBeam(data, beam);
      }
      keepUnlisted(old, Long.MIN_VALUE);
    }
    for (int i = 0, beam = system + SYSTEM_BYTES; i < count; i++) {
      if (!EmissionPdu.isDeactivated(data, at, beam)) {
        add(data, beam, nowNanos);
      }
      beam = EmissionPdu.afterBeam(data, beam);
    }
    finish();
  }

  /** Leaves out the beams that have not been heard after this time. */
  void prune(Emitter old, long nanos) {
    begin(old.data, 0, BYTES);
    keepUnlisted(old, nanos);
    finish();
  }

  /** When the system's longest silent beam was last heard. */
  static long oldestBeamNanos(Emitter system) {
    long oldest = system.heardAtNanos;
    for (int i = 0; i < EmissionPdu.beamCount(system.data, BYTES); i++) {
      oldest = Math.min(oldest, beamHeardAtNanos(system, i));
    }
    return oldest;
  }

  private static long beamHeardAtNanos(Emitter system, int index) {
    return Bytes.i64(system.data, Pdu.length(system.data, 0) + index * Long.BYTES);
  }

  private void begin(byte[] data, int at, int system) {
    System.arraycopy(data, at, state, 0, BYTES);
    System.arraycopy(data, system, state, BYTES, SYSTEM_BYTES);
    listed.clear();
    end = FIRST_BEAM;
    beams = beamsKept = 0;
    overflowed = false;
  }

  private void keepUnlisted(Emitter old, long heardAfterNanos) {
    for (int i = 0, beam = FIRST_BEAM; i < EmissionPdu.beamCount(old.data, BYTES); i++) {
      long nanos = beamHeardAtNanos(old, i);
      if (nanos > heardAfterNanos
          && !listed.get(Bytes.u8(old.data, beam + EmissionPdu.BEAM_NUMBER))) {
        add(old.data, beam, nanos);
        beamsKept++;
      }
      beam = EmissionPdu.afterBeam(old.data, beam);
    }
  }

  private void add(byte[] data, int beam, long nanos) {
    int length = EmissionPdu.afterBeam(data, beam) - beam;
    overflowed |= beams == MAX_BEAMS || end + length > Pdu.MAX_BYTES;
    if (!overflowed) {
      System.arraycopy(data, beam, state, end, length);
      end += length;
      heardAtNanos[beams++] = nanos;
    }
  }

  private void finish() {
    Pdu.putLength(state, 0, end);
    state[EmissionPdu.SYSTEM_COUNT] = 1;
    // A system that is just as it came stays so, byte for byte.
    if (keptBeams() || beams != EmissionPdu.beamCount(state, BYTES)) {
      state[EmissionPdu.IS_CHANGES] = 0;
      EmissionPdu.putWords(state, BYTES, end - BYTES);
      state[BYTES + EmissionPdu.SYSTEM_BEAM_COUNT] = (byte) beams;
    }
    for (int i = 0; i < beams; i++) {
      Bytes.putI64(state, end + i * Long.BYTES, heardAtNanos[i]);
    }
  }

  int length() {
    return end + beams * Long.BYTES;
  }

  boolean isOff() {
    return beams == 0;
  }

  /** Whether one PDU can hold all the beams. */
  boolean fits() {
    return !overflowed;
  }

  boolean keptBeams() {
    return beamsKept > 0;
  }
}
