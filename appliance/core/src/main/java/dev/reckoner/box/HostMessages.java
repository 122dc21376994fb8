package dev.reckoner.box;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Greeting;
import dev.reckoner.frame.PublishFormat;
import dev.reckoner.framefeed.FrameFeed;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Acts on what a frame host sends. */
public final class HostMessages {
  private static final String UNKNOWN = "it sent a message of unknown type or size";

  private final Box box;
  private final FrameFeed feed;
  private final String port;
  private final long source;
  private byte[] datagram = new byte[0];
  private boolean saidGoodbye;

  /** For a host that has connected to the port of this name. */
  public HostMessages(Box box, FrameFeed feed, String port, long source) {
    this.box = box;
    this.feed = feed;
    this.port = port;
    this.source = source;
  }

  /** Takes one whole message, and returns what is wrong with it, or null. */
  public @Nullable String accept(ByteBuffer message, long nowNanos) {
    ByteBuffer in = message.slice().order(ByteOrder.LITTLE_ENDIAN);
    int length = in.limit();
    feed.stopAwaitingGreeting();
    return switch (length < FrameFormat.MESSAGE_HEADER_BYTES
        ? 0
        : in.getInt(FrameFormat.MESSAGE_TYPE)) {
      case FrameFormat.TYPE_REQUEST -> length == FrameFormat.REQUEST_BYTES ? request(in) : UNKNOWN;
      case FrameFormat.TYPE_DATAGRAM ->
          length <= FrameFormat.MAX_MESSAGE_BYTES ? datagram(in, nowNanos) : UNKNOWN;
      case FrameFormat.TYPE_GREETING -> length == Greeting.BYTES ? greeting(in, nowNanos) : UNKNOWN;
      case FrameFormat.TYPE_RECEIPT ->
          length == FrameFormat.RECEIPT_BYTES ? receipt(in, nowNanos) : UNKNOWN;
      case FrameFormat.TYPE_GOODBYE ->
          length == FrameFormat.MESSAGE_HEADER_BYTES ? goodbye() : UNKNOWN;
      case PublishFormat.TYPE_DESCRIPTION,
          PublishFormat.TYPE_POSE,
          PublishFormat.TYPE_END,
          PublishFormat.TYPE_SHOT ->
          box.publishing().accept(feed, source, in, nowNanos);
      default -> UNKNOWN;
    };
  }

  /** Whether the host has said that it is leaving. */
  public boolean saidGoodbye() {
    return saidGoodbye;
  }

  private @Nullable String goodbye() {
    saidGoodbye = true;
    return null;
  }

  private @Nullable String request(ByteBuffer in) {
    int number = in.getInt(FrameFormat.REQUEST_NUMBER);
    long leadMicros = in.getInt(FrameFormat.REQUEST_LEAD_MICROS);
    if (number == 0 || Math.abs(leadMicros) > FrameFormat.MAX_LEAD_MICROS) {
      return "it sent a request numbered 0, or with a lead beyond 10 s";
    }
    feed.request(number, leadMicros * 1000);
    return null;
  }

  private @Nullable String datagram(ByteBuffer in, long nowNanos) {
    int length = in.limit() - FrameFormat.MESSAGE_HEADER_BYTES;
    if (datagram.length < length) {
      datagram = new byte[length];
    }
    in.get(FrameFormat.MESSAGE_HEADER_BYTES, datagram, 0, length);
    box.receiveFromHost(feed, datagram, 0, length, source, nowNanos);
    return null;
  }

  private @Nullable String greeting(ByteBuffer in, long nowNanos) {
    Greeting greeting = Greeting.read(in);
    if (greeting == null) {
      return "its greeting asks for a version or a kind of frame that this box lacks";
    }
    if (feed.hasGreeted()) {
      return "it sent a second greeting";
    }
    box.greet(feed, Endpoint.address(source), port, greeting, nowNanos);
    return null;
  }

  private @Nullable String receipt(ByteBuffer in, long nowNanos) {
    return feed.receipt(
            in.getInt(FrameFormat.RECEIPT_SEQUENCE), in.getLong(FrameFormat.RECEIPT_TIME), nowNanos)
        ? null
        : "it sent a receipt for a frame that was not sent, or out of order";
  }
}
