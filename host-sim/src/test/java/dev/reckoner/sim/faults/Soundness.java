package dev.reckoner.sim.faults;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** What may never reach a host: a PDU that does not parse, or a pose that is not finite. */
public final class Soundness {
  private Soundness() {}

  public static void check(Picture picture) {
    picture.forEach(
        entity -> {
          double sum =
              entity.x
                  + entity.y
                  + entity.z
                  + entity.vx
                  + entity.vy
                  + entity.vz
                  + entity.psi
                  + entity.theta
                  + entity.phi;
          for (HostEntity.Part part : entity.parts) {
            sum += part.value;
          }
          if (!Double.isFinite(sum)) {
            throw new AssertionError(
                "the pose of " + EntityKey.format(entity.key) + " is not finite");
          }
        });
  }

  /** Checks a datagram that the box made, and returns its PDUs. */
  public static List<byte[]> pdusOf(byte[] data, int at, int length) {
    List<byte[]> pdus = new ArrayList<>();
    PduCursor cursor = new PduCursor();
    for (cursor.reset(data, at, length); cursor.next(); ) {
      byte[] pdu = Arrays.copyOfRange(data, cursor.at(), cursor.at() + cursor.length());
      if (cursor.defect() != null || cursor.hasTrailingBytes() || !isFinite(pdu)) {
        throw bad(data, at, length);
      }
      pdus.add(pdu);
    }
    if (cursor.hasTrailingBytes() || length > Pdu.MAX_DATAGRAM_BYTES) {
      throw bad(data, at, length);
    }
    return pdus;
  }

  private static boolean isFinite(byte[] pdu) {
    if (Pdu.type(pdu, 0) != Pdu.ENTITY_STATE) {
      return true;
    }
    return MotionBounds.check(pdu, 0) != Defect.NOT_FINITE;
  }

  private static AssertionError bad(byte[] data, int at, int length) {
    return new AssertionError(
        "a host got a bad datagram: " + HexFormat.of().formatHex(data, at, at + length));
  }
}
