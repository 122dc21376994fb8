package dev.reckoner.dis;

/**
 * Fields of the Signal PDU. It has no frequency: that is in its radio's {@link TransmitterPdu}.
 *
 * <pre>
 * 12 ID | 18 radio number | 20 encoding | 22 data link type | 24 sample rate | 28 length in bits
 * 30 samples | 32 data, padded to four bytes
 * </pre>
 */
public final class SignalPdu {
  public static final int BYTES = 32;
  public static final int ENCODING = 20;
  public static final int DATA_LINK_TYPE = 22;
  public static final int SAMPLE_RATE = 24;
  public static final int DATA_BITS = 28;
  public static final int SAMPLES = 30;

  // Encodings. The top two bits are the class, which is 0 for audio.
  public static final int MU_LAW = 1;
  public static final int RAW_BINARY = 1 << 14;

  /** The type of the Intercom Signal PDU, which has the same fields. */
  static final int INTERCOM = 31;

  private SignalPdu() {}

  /** A PDU with these fields filled in, and zeros for its data. */
  public static byte[] create(
      int version,
      long entity,
      int radioNumber,
      int encoding,
      int sampleRateHz,
      int samples,
      int dataBytes) {
    byte[] pdu =
        Pdu.create(
            version, entity, Pdu.SIGNAL, TransmitterPdu.FAMILY, (BYTES + dataBytes + 3) & -4);
    Bytes.putU16(pdu, TransmitterPdu.RADIO_NUMBER, radioNumber);
    Bytes.putU16(pdu, ENCODING, encoding);
    Bytes.putI32(pdu, SAMPLE_RATE, sampleRateHz);
    Bytes.putU16(pdu, DATA_BITS, dataBytes * Byte.SIZE);
    Bytes.putU16(pdu, SAMPLES, samples);
    return pdu;
  }

  /** Whether this PDU, of any type, is a Signal with audio and no data link. */
  public static boolean isVoice(byte[] data, int at, int length) {
    return Pdu.type(data, at) == Pdu.SIGNAL && hasAudio(data, at, length);
  }

  static boolean hasAudio(byte[] data, int at, int length) {
    return length >= BYTES
        && Bytes.u16(data, at + ENCODING) < RAW_BINARY
        && Bytes.u16(data, at + DATA_LINK_TYPE) == 0;
  }
}
