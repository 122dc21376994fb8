package dev.reckoner.frame;

import static dev.reckoner.frame.FrameFormat.PDU_PREFIX_BYTES;

import dev.reckoner.dis.Pdu;

final class FrameRecords {
  static int pduBytes(int length) {
    return PDU_PREFIX_BYTES + Pdu.aligned(length);
  }
}
