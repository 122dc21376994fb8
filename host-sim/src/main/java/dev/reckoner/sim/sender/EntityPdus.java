package dev.reckoner.sim.sender;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;

/** Makes the Entity State PDU that a simulated entity then rewrites for each report. */
public final class EntityPdus {
  private EntityPdus() {}

  public static byte[] describe(
      int version, long key, long type, int force, String marking, int records) {
    byte[] pdu = EntityStatePdu.create(version, key, records);
    pdu[EntityStatePdu.FORCE] = (byte) force;
    Bytes.putI64(pdu, EntityStatePdu.TYPE, type);
    Bytes.putI64(pdu, EntityStatePdu.ALTERNATIVE_TYPE, type);
    Marking.put(pdu, EntityStatePdu.MARKING, marking);
    return pdu;
  }
}
