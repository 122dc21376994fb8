package dev.reckoner.dis;

import java.io.ByteArrayOutputStream;
import java.util.stream.Stream;

/**
 * Fields of the Electromagnetic Emission PDU. The length fields of systems and beams are 0 when
 * they overflow, so readers step by the counts.
 *
 * <pre>
 * PDU:    12 ID | 18 event | 24 0 for a heartbeat, 1 for changes | 25 system count | 28 systems
 * System: 0 length in words | 1 beam count | 4 name | 6 function | 7 number | 8 offset | 20 beams
 * Beam:   0 length in words | 1 number | 4 frequency | 8 its range | 12 power | 16 pulse rate
 *         20 pulse width | 24 scan | 44 function | 45 target count | 46 high density
 *         47 status (7) | 48 jamming | 52 targets
 * Target: 0 ID | 6 emitter | 7 beam
 * </pre>
 */
public final class EmissionPdu {
  public static final int BYTES = 28;
  public static final int EVENT = 18;
  public static final int IS_CHANGES = 24;
  public static final int SYSTEM_COUNT = 25;

  /** An entity's systems share PDUs up to this length, which one packet carries. */
  public static final int SHARED_BYTES = 1400;

  public static final int SYSTEM_BYTES = 20;
  public static final int SYSTEM_BEAM_COUNT = 1;
  public static final int SYSTEM_NAME = 4;
  public static final int SYSTEM_FUNCTION = 6;
  public static final int SYSTEM_NUMBER = 7;

  public static final int BEAM_BYTES = 52;
  public static final int BEAM_NUMBER = 1;
  public static final int BEAM_FREQUENCY = 4;
  public static final int BEAM_POWER = 12;
  public static final int BEAM_PULSE_RATE = 16;
  public static final int BEAM_PULSE_WIDTH = 20;
  public static final int BEAM_FUNCTION = 44;
  public static final int BEAM_TARGET_COUNT = 45;

  /** 1 if the beam tracks or jams too many to list. */
  public static final int BEAM_HIGH_DENSITY = 46;

  public static final int BEAM_STATUS = 47;
  public static final int TARGET_BYTES = 8;

  // Functions of a beam.
  public static final int SEARCH = 1;
  public static final int TRACKING = 4;
  public static final int JAMMING = 12;

  /** A bit of {@link #BEAM_STATUS}. */
  public static final int DEACTIVATED = 1;

  static final int FAMILY = 6;

  private EmissionPdu() {}

  /** A heartbeat with these systems. */
  public static byte[] create(int version, long entity, byte[]... systems) {
    byte[] pdu = append(Pdu.create(version, entity, Pdu.EMISSION, FAMILY, BYTES), systems);
    Pdu.putLength(pdu, 0, pdu.length);
    pdu[SYSTEM_COUNT] = (byte) systems.length;
    return pdu;
  }

  /** A system for {@link #create}. */
  public static byte[] system(int number, int name, int function, byte[]... beams) {
    byte[] system = append(new byte[SYSTEM_BYTES], beams);
    putWords(system, 0, system.length);
    system[SYSTEM_BEAM_COUNT] = (byte) beams.length;
    Bytes.putU16(system, SYSTEM_NAME, name);
    system[SYSTEM_FUNCTION] = (byte) function;
    system[SYSTEM_NUMBER] = (byte) number;
    return system;
  }

  /** A beam for {@link #system}, which tracks or jams these entities. */
  public static byte[] beam(int number, int function, float frequencyHz, long... targets) {
    byte[] beam = new byte[BEAM_BYTES + targets.length * TARGET_BYTES];
    putWords(beam, 0, beam.length);
    beam[BEAM_NUMBER] = (byte) number;
    Bytes.putF32(beam, BEAM_FREQUENCY, frequencyHz);
    beam[BEAM_FUNCTION] = (byte) function;
    beam[BEAM_TARGET_COUNT] = (byte) targets.length;
    for (int i = 0; i < targets.length; i++) {
      Pdu.putEntityId(beam, BEAM_BYTES + i * TARGET_BYTES, targets[i]);
    }
    return beam;
  }

  private static byte[] append(byte[] head, byte[][] parts) {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    whole.writeBytes(head);
    Stream.of(parts).forEach(whole::writeBytes);
    return whole.toByteArray();
  }

  /** Writes the length field of a system or a beam. */
  public static void putWords(byte[] data, int at, int bytes) {
    data[at] = (byte) (bytes / 4 > 0xFF ? 0 : bytes / 4);
  }

  /** Whether all that the counts promise is there. The methods below may be used only if so. */
  public static boolean isWhole(byte[] data, int at, int length) {
    return PduLayout.length(data, at, length) <= length;
  }

  public static int systemCount(byte[] data, int at) {
    return Bytes.u8(data, at + SYSTEM_COUNT);
  }

  public static int beamCount(byte[] data, int system) {
    return Bytes.u8(data, system + SYSTEM_BEAM_COUNT);
  }

  public static int targetCount(byte[] data, int beam) {
    return Bytes.u8(data, beam + BEAM_TARGET_COUNT);
  }

  /** The offset of whatever follows this beam. */
  public static int afterBeam(byte[] data, int beam) {
    return beam + BEAM_BYTES + targetCount(data, beam) * TARGET_BYTES;
  }

  /** The offset of whatever follows this system. */
  public static int afterSystem(byte[] data, int system) {
    int next = system + SYSTEM_BYTES;
    for (int left = beamCount(data, system); left > 0; left--) {
      next = afterBeam(data, next);
    }
    return next;
  }

  /** Before version 7 the status is padding, and a beam is turned off by leaving it out. */
  public static boolean isDeactivated(byte[] data, int at, int beam) {
    return Pdu.version(data, at) == 7 && (data[beam + BEAM_STATUS] & DEACTIVATED) != 0;
  }

  /** The key of one of the entities that a beam of the PDU at {@code at} tracks or jams. */
  public static long target(byte[] data, int at, int beam, int index) {
    return Pdu.entityKey(data, at, beam - at + BEAM_BYTES + index * TARGET_BYTES);
  }
}
