package dev.reckoner.translate;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.emitters.EmitterTable;
import java.util.BitSet;

/**
 * Completes a version 7 Emission from the table of emitters. It may list only the beams that have
 * changed, and an older host would take all the others for off.
 */
final class WholeSystems {
  private final EmitterTable table;
  private final int hostOriginId;
  private final byte[] partial = new byte[Pdu.MAX_DATAGRAM_BYTES];
  private final BitSet listed = new BitSet(256);

  WholeSystems(EmitterTable table, int hostOriginId) {
    this.table = table;
    this.hostOriginId = hostOriginId;
  }

  /**
   * Rewrites a whole PDU that the table has just taken, in an array that holds any datagram.
   * Returns its length, or 0 if its systems do not fit a datagram.
   */
  int complete(byte[] pdu, int length) {
    System.arraycopy(pdu, 0, partial, 0, length);
    long owner = EntityStatePdu.key(pdu, 0);
    listed.clear();
    pdu[EmissionPdu.IS_CHANGES] = 0;
    pdu[EmissionPdu.SYSTEM_COUNT] = 0;
    int end = EmissionPdu.BYTES;
    for (int i = 0, system = end; i < EmissionPdu.systemCount(partial, 0); i++) {
      int number = Bytes.u8(partial, system + EmissionPdu.SYSTEM_NUMBER);
      listed.set(number);
      // The table lacks a system that is off, and one that it had no room for.
      Emitter kept = table.find(owner, EmitterKind.EMISSION, number);
      byte[] source = kept == null ? partial : kept.pdu();
      int from = kept == null ? system : EmissionPdu.BYTES;
      if (end + bytesOf(source, from) > Pdu.MAX_DATAGRAM_BYTES) {
        return 0;
      }
      end = append(source, from, pdu, end);
      system = EmissionPdu.afterSystem(partial, system);
    }
    return appendUnlisted(owner, pdu, end);
  }

  /**
   * Some hosts keep only an entity's last Emission PDU, so its other systems go too if they fit.
   */
  private int appendUnlisted(long owner, byte[] pdu, int length) {
    int end = length;
    for (Emitter other = table.firstOf(owner); other != null; other = other.next()) {
      if (other.kind() == EmitterKind.EMISSION
          && other.originId() != hostOriginId
          && !listed.get(other.number())
          && end + bytesOf(other.pdu(), EmissionPdu.BYTES) <= EmissionPdu.SHARED_BYTES) {
        end = append(other.pdu(), EmissionPdu.BYTES, pdu, end);
      }
    }
    return end;
  }

  private static int bytesOf(byte[] source, int system) {
    return EmissionPdu.afterSystem(source, system) - system;
  }

  /** Copies a system without its ended beams, and returns the PDU's new length. */
  private static int append(byte[] source, int system, byte[] pdu, int start) {
    System.arraycopy(source, system, pdu, start, EmissionPdu.SYSTEM_BYTES);
    int end = start + EmissionPdu.SYSTEM_BYTES;
    int beams = 0;
    int beam = system + EmissionPdu.SYSTEM_BYTES;
    for (int left = EmissionPdu.beamCount(source, system); left > 0; left--) {
      int bytes = EmissionPdu.afterBeam(source, beam) - beam;
      if (!EmissionPdu.isDeactivated(source, 0, beam)) {
        System.arraycopy(source, beam, pdu, end, bytes);
        pdu[end + EmissionPdu.BEAM_STATUS] = 0;
        end += bytes;
        beams++;
      }
      beam += bytes;
    }
    EmissionPdu.putWords(pdu, start, end - start);
    pdu[start + EmissionPdu.SYSTEM_BEAM_COUNT] = (byte) beams;
    pdu[EmissionPdu.SYSTEM_COUNT]++;
    return end;
  }
}
