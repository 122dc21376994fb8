package dev.reckoner.client;

import dev.reckoner.frame.FrameFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes the messages that a host sends to the box. */
final class Messages {
  private Messages() {}

  /** A message with its length and type, and zeros for the rest. */
  static ByteBuffer blank(int type, int bytes) {
    return ByteBuffer.allocate(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(0, bytes)
        .putInt(FrameFormat.MESSAGE_TYPE, type);
  }

  /** A copy of the message that is at least as long. */
  static ByteBuffer resized(ByteBuffer message, int bytes) {
    return blank(0, bytes).put(0, message, 0, message.limit()).putInt(0, bytes);
  }

  static ByteBuffer request(int number, int leadMicros) {
    return blank(FrameFormat.TYPE_REQUEST, FrameFormat.REQUEST_BYTES)
        .putInt(FrameFormat.REQUEST_NUMBER, number)
        .putInt(FrameFormat.REQUEST_LEAD_MICROS, leadMicros);
  }

  static ByteBuffer datagram(byte[] pdus) {
    return blank(FrameFormat.TYPE_DATAGRAM, FrameFormat.MESSAGE_HEADER_BYTES + pdus.length)
        .put(FrameFormat.MESSAGE_HEADER_BYTES, pdus);
  }

  static ByteBuffer goodbye() {
    return blank(FrameFormat.TYPE_GOODBYE, FrameFormat.MESSAGE_HEADER_BYTES);
  }

  static ByteBuffer receipt(int sequence, long timeNanos) {
    return blank(FrameFormat.TYPE_RECEIPT, FrameFormat.RECEIPT_BYTES)
        .putInt(FrameFormat.RECEIPT_SEQUENCE, sequence)
        .putLong(FrameFormat.RECEIPT_TIME, timeNanos);
  }
}
