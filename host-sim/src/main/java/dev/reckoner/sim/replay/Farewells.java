package dev.reckoner.sim.replay;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes the PDU that ends a thing, from its last report. */
final class Farewells {
  private static final int RECEIVER_STATE = 20;
  private static final int IFF_CHANGE_FLAGS = 41;

  private Farewells() {}

  /** Null if the thing is off already, or is of a kind that can only time out. */
  static @Nullable Announcement of(Announcement last) {
    byte[] pdu = last.pdu().clone();
    switch (Pdu.type(pdu, 0)) {
      case Pdu.ENTITY_STATE -> EntityStatePdu.setAppearanceBits(pdu, 0, EntityStatePdu.DEACTIVATED);
      case Pdu.TRANSMITTER -> pdu[TransmitterPdu.STATE] = TransmitterPdu.OFF;
      case Pdu.RECEIVER -> Bytes.putU16(pdu, RECEIVER_STATE, 0);
      case Pdu.DESIGNATOR -> Bytes.putF32(pdu, DesignatorPdu.POWER, 0);
      case Pdu.IFF -> {
        pdu[IFF_CHANGE_FLAGS] |= (byte) (pdu[IffPdu.STATUS] & IffPdu.ON);
        pdu[IffPdu.STATUS] &= ~IffPdu.ON;
      }
      case Pdu.EMISSION -> pdu = withoutBeams(pdu);
      default -> {}
    }
    return Arrays.equals(pdu, last.pdu())
        ? null
        : new Announcement(pdu, last.source(), last.destination());
  }

  /** Version 7 marks each beam of the one system as deactivated; earlier ones list no beams. */
  private static byte[] withoutBeams(byte[] pdu) {
    int beam = EmissionPdu.BYTES + EmissionPdu.SYSTEM_BYTES;
    pdu[EmissionPdu.IS_CHANGES] = 1;
    if (Pdu.version(pdu, 0) == 7) {
      for (; beam < pdu.length; beam = EmissionPdu.afterBeam(pdu, beam)) {
        pdu[beam + EmissionPdu.BEAM_STATUS] |= EmissionPdu.DEACTIVATED;
      }
      return pdu;
    }
    Pdu.putLength(pdu, 0, beam);
    EmissionPdu.putWords(pdu, EmissionPdu.BYTES, EmissionPdu.SYSTEM_BYTES);
    pdu[EmissionPdu.BYTES + EmissionPdu.SYSTEM_BEAM_COUNT] = 0;
    return Arrays.copyOf(pdu, beam);
  }
}
