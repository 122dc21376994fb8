package dev.reckoner.sim.faults;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.dis.VariableRecord;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Makes the PDUs that the reliability tests send. */
public final class Wire {
  /** Where {@link #other} puts a number that tells its PDUs apart. */
  public static final int SERIAL = 40;

  private static final int OTHER_BYTES = 48;
  private static final int TURRET_AZIMUTH = 4107;

  private Wire() {}

  /** A platform, with a turning turret if {@code turret}. */
  public static byte[] state(int version, long key, Kinematics motion, boolean turret) {
    byte[] pdu = EntityStatePdu.create(version, key, turret ? 2 : 0);
    pdu[EntityStatePdu.FORCE] = (byte) force(key);
    Bytes.putI64(pdu, EntityStatePdu.TYPE, EntityType.of(1, domain(key), 225, 1, 1, 0, 0));
    EntityStatePdu.write(pdu, 0, motion);
    for (int record = 0; record < EntityStatePdu.recordCount(pdu, 0); record++) {
      int at = EntityStatePdu.recordOffset(record);
      Bytes.putI32(pdu, at + 4, TURRET_AZIMUTH + record);
      VariableRecord.putValue(pdu, at, 0.25f);
    }
    return pdu;
  }

  public static int force(long key) {
    return 1 + EntityKey.number(key) % 3;
  }

  public static int domain(long key) {
    return 1 + EntityKey.number(key) % 2;
  }

  /** The Entity State Update that says the same as an Entity State. */
  public static byte[] update(byte[] state) {
    int recordBytes = state.length - EntityStatePdu.BYTES;
    byte[] pdu = Arrays.copyOf(state, EntityStateUpdatePdu.BYTES + recordBytes);
    pdu[2] = Pdu.ENTITY_STATE_UPDATE;
    Pdu.putLength(pdu, 0, pdu.length);
    System.arraycopy(
        state,
        EntityStatePdu.VELOCITY,
        pdu,
        EntityStatePdu.TYPE,
        EntityStatePdu.ALGORITHM - EntityStatePdu.VELOCITY);
    System.arraycopy(state, EntityStatePdu.BYTES, pdu, EntityStateUpdatePdu.BYTES, recordBytes);
    return pdu;
  }

  /** Any other type, from one entity to another. As a Stop or a Start, it takes effect at once. */
  public static byte[] other(int type, long from, long to, long serial) {
    byte[] pdu = new byte[OTHER_BYTES];
    Pdu.putHeader(pdu, 0, 7, EntityKey.exercise(from), type, 0, pdu.length);
    Pdu.putEntityId(pdu, EntityStatePdu.ID, from);
    Pdu.putEntityId(pdu, EntityStatePdu.ID + Pdu.ID_BYTES, to);
    Bytes.putI64(pdu, SERIAL, serial);
    return pdu;
  }

  /** A version 7 PDU with an Attribute PDU coupled to it. */
  public static byte[] coupled(byte[] pdu, long serial) {
    long key = EntityStatePdu.key(pdu, 0);
    byte[] pair = join(pdu, other(Pdu.ATTRIBUTE, key, key, serial));
    Pdu.putCoupled(pair, 0, true);
    return pair;
  }

  static List<byte[]> goodPdus(byte[] datagram) {
    List<byte[]> pdus = new ArrayList<>();
    PduCursor cursor = new PduCursor();
    for (cursor.reset(datagram, 0, datagram.length); cursor.next(); ) {
      if (cursor.defect() == null) {
        pdus.add(Arrays.copyOfRange(datagram, cursor.at(), cursor.at() + cursor.length()));
      }
    }
    return pdus;
  }

  public static byte[] join(byte[]... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Stream.of(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }
}
