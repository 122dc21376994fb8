package dev.reckoner.disfeed;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;

/** Tells one radio's Transmitters and Signals from another's. */
final class Radios {
  private Radios() {}

  /** Whether this is a Transmitter or a Signal, and long enough for {@link #key}. */
  static boolean isNamedBy(byte[] data, int at) {
    int type = Pdu.type(data, at);
    return (type == Pdu.TRANSMITTER || type == Pdu.SIGNAL)
        && Pdu.length(data, at) >= TransmitterPdu.RADIO_NUMBER + Short.BYTES;
  }

  /** A hash, because exercise, ID and number take 72 bits. */
  static long key(byte[] data, int at) {
    return Repeats.mix(
        Repeats.mix(0, EntityStatePdu.key(data, at)), TransmitterPdu.radioNumber(data, at));
  }
}
