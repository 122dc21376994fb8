package dev.reckoner.dis;

/**
 * Fields of the Transmitter PDU, the same in versions 4 to 7. Its radio is known by the ID and the
 * radio number, which Signal and Receiver PDUs have in the same place.
 *
 * <pre>
 * 12 ID | 18 radio number | 20 radio type | 28 state | 29 input source | 30 record count (7)
 * 32 antenna location | 56 its offset | 68 pattern type | 70 pattern length | 72 frequency
 * 80 bandwidth | 84 power | 88 spread spectrum | 90 modulation | 92 detail | 94 system | 96 crypto
 * 100 length of the modulation parameters | 104 those, the pattern and the records
 * </pre>
 */
public final class TransmitterPdu {
  public static final int BYTES = 104;
  public static final int RADIO_NUMBER = 18;
  public static final int RADIO_TYPE = 20;
  public static final int STATE = 28;
  public static final int INPUT_SOURCE = 29;
  public static final int RECORD_COUNT = 30;
  public static final int ANTENNA_LOCATION = 32;
  public static final int FREQUENCY = 72;
  public static final int BANDWIDTH = 80;
  public static final int POWER = 84;
  public static final int SPREAD_SPECTRUM = 88;
  public static final int MODULATION = 90;
  public static final int SYSTEM = 94;

  public static final int OFF = 0;
  public static final int ON = 1;
  public static final int TRANSMITTING = 2;

  /** A bit of {@link #SPREAD_SPECTRUM}. */
  public static final int HOPPING = 1;

  static final int FAMILY = 4;

  /** By custom, a lower frequency is the number of an intercom channel. */
  private static final long LEAST_RADIO_HZ = 100_000;

  private TransmitterPdu() {}

  /** A PDU with these fields filled in, and zeros elsewhere. */
  public static byte[] create(
      int version, long entity, int radioNumber, int state, long frequencyHz, float bandwidthHz) {
    byte[] pdu = Pdu.create(version, entity, Pdu.TRANSMITTER, FAMILY, BYTES);
    Bytes.putU16(pdu, RADIO_NUMBER, radioNumber);
    pdu[STATE] = (byte) state;
    Bytes.putI64(pdu, FREQUENCY, frequencyHz);
    Bytes.putF32(pdu, BANDWIDTH, bandwidthHz);
    return pdu;
  }

  /** Of a Transmitter, Signal or Receiver PDU. */
  public static int radioNumber(byte[] data, int at) {
    return Bytes.u16(data, at + RADIO_NUMBER);
  }

  /** The length up to the end of the modulation parameters and the antenna pattern. */
  public static int bytesBeforeRecords(byte[] data, int at) {
    return BYTES + Bytes.u8(data, at + 100) + Bytes.u16(data, at + 70);
  }

  public static int state(byte[] data, int at) {
    return Bytes.u8(data, at + STATE);
  }

  public static long frequencyHz(byte[] data, int at) {
    return Bytes.i64(data, at + FREQUENCY);
  }

  public static float bandwidthHz(byte[] data, int at) {
    return Bytes.f32(data, at + BANDWIDTH);
  }

  public static boolean isIntercom(byte[] data, int at) {
    return frequencyHz(data, at) < LEAST_RADIO_HZ;
  }

  /** Whether its frequency, bandwidth and location are numbers that a radio can have. */
  public static boolean isSound(byte[] data, int at) {
    return frequencyHz(data, at) >= 0
        && bandwidthHz(data, at) >= 0
        && Float.isFinite(bandwidthHz(data, at))
        && MotionBounds.isSoundLocation(data, at + ANTENNA_LOCATION);
  }

  public static boolean hops(byte[] data, int at) {
    return (Bytes.u16(data, at + SPREAD_SPECTRUM) & HOPPING) != 0;
  }
}
