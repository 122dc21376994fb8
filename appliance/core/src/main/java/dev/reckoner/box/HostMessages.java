package dev.reckoner.box;

import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.framefeed.FrameFeed;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Acts on what a frame host sends: requests for frames, and its own datagrams. */
public final class HostMessages {
  private final Box box;
  private final FrameFeed feed;
  private final long source;
  private byte[] datagram = new byte[0];

  public HostMessages(Box box, FrameFeed feed, long source) {
    this.box = box;
    this.feed = feed;
    this.source = source;
  }

  /** Takes one whole message, and returns what is wrong with it, or null. */
  public @Nullable String accept(ByteBuffer message, long nowNanos) {
    ByteBuffer in = message.slice().order(ByteOrder.LITTLE_ENDIAN);
    int length = in.limit() - FrameFormat.MESSAGE_HEADER_BYTES;
    int type = length < 0 ? 0 : in.getInt(FrameFormat.MESSAGE_TYPE);
    if (type == FrameFormat.TYPE_DATAGRAM && length <= Pdu.MAX_DATAGRAM_BYTES) {
      if (datagram.length < length) {
        datagram = new byte[length];
      }
      in.get(FrameFormat.MESSAGE_HEADER_BYTES, datagram, 0, length);
      box.receiveFromHost(feed, datagram, 0, length, source, nowNanos);
      return null;
    }
    if (type != FrameFormat.TYPE_REQUEST || in.limit() != FrameFormat.REQUEST_BYTES) {
      return "it sent a message of unknown type or size";
    }
    int number = in.getInt(FrameFormat.REQUEST_NUMBER);
    long leadMicros = in.getInt(FrameFormat.REQUEST_LEAD_MICROS);
    if (number == 0 || Math.abs(leadMicros) > FrameFormat.MAX_LEAD_MICROS) {
      return "it sent a request numbered 0, or with a lead beyond 10 s";
    }
    feed.request(number, leadMicros * 1000);
    return null;
  }
}
