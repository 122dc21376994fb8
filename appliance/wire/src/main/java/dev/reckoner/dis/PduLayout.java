package dev.reckoner.dis;

/**
 * Works out a PDU's length from its type and its own counts, for senders that leave the length
 * field at 0. Such a sender may also send its whole buffer, so the datagram's size is no guide.
 */
final class PduLayout {
  /** The type's layout is not known here. */
  static final int UNKNOWN = -1;

  /** Longer than any datagram, and so the answer for a PDU whose counts lead past its end. */
  private static final int TOO_LONG = 1 << 17;

  /** A reliable management PDU has the type of its plain form, plus this. */
  private static final int RELIABLE = 40;

  private static final int SUPPLY_BYTES = 12;

  private PduLayout() {}

  /** The length that the PDU's content implies, which is over {@code available} if it is cut. */
  static int length(byte[] data, int at, int available) {
    int type = Pdu.type(data, at);
    int fixed = fixedBytes(type);
    if (fixed == UNKNOWN || fixed > available) {
      return fixed;
    }
    int end = at + available;
    return switch (type) {
      case Pdu.ENTITY_STATE, Pdu.ENTITY_STATE_UPDATE ->
          fixed + VariableRecord.BYTES * EntityStatePdu.recordCount(data, at);
      case Pdu.DETONATION ->
          fixed + VariableRecord.BYTES * Bytes.u8(data, at + WarfarePdu.DETONATION_RECORD_COUNT);
      case 5 -> fixed + SUPPLY_BYTES * Bytes.u8(data, at + 25);
      case 6, 7 -> fixed + SUPPLY_BYTES * Bytes.u8(data, at + 24);
      case 16, 17, 19, 20, 21, 22, 56, 57, 59, 60, 61, 62 -> withDatums(data, at, fixed, end);
      case 18, 58 -> fixed + 4 * (count(data, at + fixed - 8) + count(data, at + fixed - 4));
      case Pdu.EMISSION -> withEmitters(data, at, fixed, end);
      case Pdu.TRANSMITTER -> withRadioParameters(data, at, end);
      case Pdu.SIGNAL -> withSamples(data, at, available);
      case Pdu.TRANSFER_OWNERSHIP -> count(data, at + 36) == 0 ? fixed : UNKNOWN;
      default -> fixed;
    };
  }

  /** The bytes before any part that repeats. docs/world.md lists these types. */
  private static int fixedBytes(int type) {
    return switch (type) {
      case 8 -> 24;
      case 5, 6, 7, 9, 10, 11, 12, Pdu.EMISSION -> 28;
      case 15, 22, Pdu.SIGNAL, 11 + RELIABLE, 12 + RELIABLE, 15 + RELIABLE, 22 + RELIABLE -> 32;
      case 27 -> 36;
      case Pdu.STOP_FREEZE, Pdu.STOP_FREEZE_RELIABLE, 16, 17, 18, 19, 20, 21, 57, 59, 60, 61 -> 40;
      case Pdu.START_RESUME, 16 + RELIABLE, 18 + RELIABLE -> 44;
      case Pdu.START_RESUME_RELIABLE -> 48;
      case Pdu.TRANSFER_OWNERSHIP -> 40;
      case 36 -> 52;
      case Pdu.COLLISION, Pdu.IFF -> 60;
      case Pdu.ENTITY_STATE_UPDATE -> EntityStateUpdatePdu.BYTES;
      case Pdu.DESIGNATOR -> 88;
      case Pdu.FIRE -> 96;
      case 66 -> 100;
      case Pdu.DETONATION, Pdu.TRANSMITTER -> 104;
      case Pdu.ENTITY_STATE -> EntityStatePdu.BYTES;
      default -> UNKNOWN;
    };
  }

  /** The fixed part ends with two counts: datums of 8 bytes, and datums with a length in bits. */
  private static int withDatums(byte[] data, int at, int fixed, int end) {
    int next = at + fixed + 8 * count(data, at + fixed - 8);
    for (int left = count(data, at + fixed - 4); left > 0; left--) {
      if (next + 8 > end) {
        return TOO_LONG;
      }
      long bits = Integer.toUnsignedLong(Bytes.i32(data, next + 4));
      next += 8 + Pdu.aligned((int) Math.min((bits + 7) / 8, TOO_LONG));
    }
    return next - at;
  }

  private static int withEmitters(byte[] data, int at, int fixed, int end) {
    int next = at + fixed;
    for (int systems = EmissionPdu.systemCount(data, at); systems > 0; systems--) {
      if (next + EmissionPdu.SYSTEM_BYTES > end) {
        return TOO_LONG;
      }
      int beams = EmissionPdu.beamCount(data, next);
      for (next += EmissionPdu.SYSTEM_BYTES; beams > 0; beams--) {
        if (next + EmissionPdu.BEAM_BYTES > end) {
          return TOO_LONG;
        }
        next = EmissionPdu.afterBeam(data, next);
      }
    }
    return next - at;
  }

  /** Modulation parameters and an antenna pattern; then, in version 7, records with lengths. */
  private static int withRadioParameters(byte[] data, int at, int end) {
    int next = at + TransmitterPdu.bytesBeforeRecords(data, at);
    for (int left = Pdu.version(data, at) == 7 ? Bytes.u16(data, at + 30) : 0; left > 0; left--) {
      if (next + 8 > end) {
        return TOO_LONG;
      }
      next += Math.max(8, Bytes.u16(data, next + 4));
    }
    return next - at;
  }

  /** Samples are padded to four bytes, though not by every sender. */
  private static int withSamples(byte[] data, int at, int available) {
    int bare = SignalPdu.BYTES + (Bytes.u16(data, at + SignalPdu.DATA_BITS) + 7) / 8;
    return Math.max(bare, Math.min((bare + 3) & -4, available));
  }

  private static int count(byte[] data, int at) {
    return (int) Math.min(Integer.toUnsignedLong(Bytes.i32(data, at)), TOO_LONG);
  }
}
