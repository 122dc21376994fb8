package dev.reckoner.translate;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.PartFormat;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.dis.WarfarePdu;
import java.util.Arrays;
import org.agrona.collections.LongHashSet;

/**
 * Rewrites a whole PDU of version 4, 5 or 6, at the start of an array, as version 7 has it. Most of
 * the work is to clear what was padding, and has since been given a meaning.
 */
final class Raising {
  private static final int MAX_SENDERS_OF_DOUBLES = 256;

  private final EndedBeams endedBeams = new EndedBeams();

  /** Many values look the same in both formats of a part, so each sender's is remembered. */
  private final LongHashSet sendersOfDoubles = new LongHashSet();

  /** Returns the new length. It leaves the header to the caller. */
  int raise(byte[] pdu, int length, long nowNanos) {
    switch (Pdu.type(pdu, 0)) {
      case Pdu.ENTITY_STATE -> {
        Arrays.fill(pdu, EntityStatePdu.OTHER_PARAMETERS, EntityStatePdu.ACCELERATION, (byte) 0);
        raiseParts(pdu, EntityStatePdu.RECORD_COUNT, EntityStatePdu.BYTES);
      }
      case Pdu.ENTITY_STATE_UPDATE ->
          raiseParts(pdu, EntityStatePdu.RECORD_COUNT, EntityStateUpdatePdu.BYTES);
      case Pdu.DETONATION ->
          raiseParts(pdu, WarfarePdu.DETONATION_RECORD_COUNT, WarfarePdu.DETONATION.bytes);
      case Pdu.TRANSMITTER -> Bytes.putU16(pdu, TransmitterPdu.RECORD_COUNT, 0);
      case Pdu.IFF -> Bytes.putU16(pdu, IffPdu.SYSTEM_DESIGNATOR, 0);
      case Pdu.EMISSION -> {
        return endedBeams.announce(pdu, length, nowNanos);
      }
      default -> {}
    }
    return length;
  }

  private void raiseParts(byte[] pdu, int countAt, int first) {
    int end = first + Bytes.u8(pdu, countAt) * VariableRecord.BYTES;
    boolean doubles = end > first && hasDoubles(pdu, first, end);
    for (int record = first; record < end; record += VariableRecord.BYTES) {
      if (VariableRecord.kind(pdu, record) == VariableRecord.ATTACHED) {
        // A count of changes here would now say that the part has come off.
        pdu[record + VariableRecord.DETACHED] = 0;
      } else if (doubles && VariableRecord.isArticulated(pdu, record)) {
        VariableRecord.putPaddedValue(pdu, record, PartFormat.DOUBLES.value(pdu, record));
      }
    }
  }

  private boolean hasDoubles(byte[] pdu, int first, int end) {
    long sender = EntityKey.sender(EntityStatePdu.key(pdu, 0));
    PartFormat shown = PartFormat.shownBy(Pdu.version(pdu, 0), pdu, first, end);
    if (shown == PartFormat.FLOATS) {
      sendersOfDoubles.remove(sender);
    } else if (shown == PartFormat.DOUBLES && sendersOfDoubles.size() < MAX_SENDERS_OF_DOUBLES) {
      sendersOfDoubles.add(sender);
    }
    return shown == PartFormat.DOUBLES || sendersOfDoubles.contains(sender);
  }
}
