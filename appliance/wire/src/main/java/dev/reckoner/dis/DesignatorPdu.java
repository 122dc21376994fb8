package dev.reckoner.dis;

/**
 * Fields of the Designator PDU.
 *
 * <pre>
 * 12 ID | 18 code name | 20 target | 26 code | 28 power | 32 wavelength | 36 spot on the target
 * 48 spot location | 72 algorithm | 76 acceleration
 * </pre>
 */
public final class DesignatorPdu {
  public static final int BYTES = 88;
  public static final int TARGET = 20;
  public static final int CODE = 26;
  public static final int POWER = 28;
  public static final int WAVELENGTH = 32;
  public static final int SPOT_LOCATION = 48;

  private DesignatorPdu() {}

  /** A PDU with these fields filled in, and zeros elsewhere. A target of 0 is none. */
  public static byte[] create(int version, long entity, long target, int code, float powerW) {
    byte[] pdu = Pdu.create(version, entity, Pdu.DESIGNATOR, EmissionPdu.FAMILY, BYTES);
    Pdu.putEntityId(pdu, TARGET, target);
    Bytes.putU16(pdu, CODE, code);
    Bytes.putF32(pdu, POWER, powerW);
    return pdu;
  }

  public static int code(byte[] data, int at) {
    return Bytes.u16(data, at + CODE);
  }

  public static boolean isSound(byte[] data, int at) {
    return Float.isFinite(Bytes.f32(data, at + POWER))
        && MotionBounds.isSoundLocation(data, at + SPOT_LOCATION);
  }

  /** A designator's last report has no power. */
  public static boolean isOff(byte[] data, int at) {
    return Bytes.f32(data, at + POWER) == 0;
  }
}
