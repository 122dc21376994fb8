package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.TransmitterPdu;

/** One radio of one entity. */
record RadioId(long entity, int number) {
  /** Of a Transmitter or a Signal PDU. */
  static RadioId of(byte[] data, int at) {
    return new RadioId(EntityStatePdu.key(data, at), TransmitterPdu.radioNumber(data, at));
  }
}
