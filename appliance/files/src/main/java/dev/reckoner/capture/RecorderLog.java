package dev.reckoner.capture;

import dev.reckoner.math.Nanos;
import java.util.List;

/**
 * The file of a DIS recorder, which holds UDP payloads with their times and no addresses. Times
 * that count from the recorder's start are taken to count from the start of 1970.
 */
abstract class RecorderLog extends PacketFile {
  /** Later than this, in 2096, a time is damage. A pcap can hold any that is earlier. */
  static final long LATEST_NANOS = 4_000_000_000L * Nanos.SECOND;

  private final String limits;

  /** {@code limits} names the format, and tells the user what it cannot show. */
  RecorderLog(CaptureInput input, String limits) {
    super(input);
    this.limits = limits;
    linkType = UdpDecoder.LINK_NONE;
  }

  @Override
  List<String> warnings() {
    return List.of(limits);
  }
}
