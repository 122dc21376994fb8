package dev.reckoner.dis;

/**
 * Fields of the Fire and Detonation PDUs, the same in versions 4 to 7.
 *
 * <pre>
 * Both:       12 firer | 18 target | 24 munition | 30 event
 * Fire:       36 mission | 40 location | 64 descriptor | 80 velocity | 92 range
 * Detonation: 36 velocity | 48 location | 72 descriptor | 88 location in the target's axes
 *             100 result | 101 record count | 104 variable records
 * </pre>
 */
public enum WarfarePdu {
  FIRE(Pdu.FIRE, 96, 40, 80, 64),
  DETONATION(Pdu.DETONATION, 104, 48, 36, 72);

  public static final int FIRER = 12;
  public static final int TARGET = 18;
  public static final int MUNITION = 24;
  public static final int EVENT = 30;
  public static final int FIRE_RANGE = 92;
  public static final int DETONATION_ON_TARGET = 88;
  public static final int DETONATION_RESULT = 100;
  public static final int DETONATION_RECORD_COUNT = 101;

  private static final int FAMILY = 2;

  public final int type;
  public final int bytes;
  public final int locationAt;
  public final int velocityAt;

  /** The munition's type, then its warhead, fuse, quantity and rate. */
  public final int descriptorAt;

  WarfarePdu(int type, int bytes, int locationAt, int velocityAt, int descriptorAt) {
    this.type = type;
    this.bytes = bytes;
    this.locationAt = locationAt;
    this.velocityAt = velocityAt;
    this.descriptorAt = descriptorAt;
  }

  /** A PDU with its header, firer and event filled in, and zeros elsewhere. */
  public byte[] create(int version, long firer, int eventNumber) {
    byte[] pdu = Pdu.create(version, firer, type, FAMILY, bytes);
    Pdu.putEntityId(pdu, EVENT, EntityKey.sender(firer) | eventNumber);
    return pdu;
  }

  /** In version 7, the status says if the descriptor is an expendable's or an explosion's. */
  public boolean isOfMunition(byte[] pdu) {
    return (pdu[Pdu.STATUS] & (this == FIRE ? 0x10 : 0x30)) == 0;
  }

  public void putDescriptor(
      byte[] pdu, long munitionType, int warhead, int fuse, int quantity, int rate) {
    Bytes.putI64(pdu, descriptorAt, munitionType);
    Bytes.putU16(pdu, descriptorAt + 8, warhead);
    Bytes.putU16(pdu, descriptorAt + 10, fuse);
    Bytes.putU16(pdu, descriptorAt + 12, quantity);
    Bytes.putU16(pdu, descriptorAt + 14, rate);
  }
}
