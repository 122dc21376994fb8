package dev.reckoner.capture;

import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.List;

/**
 * The file of a DIS recorder, which holds UDP payloads with their times and no addresses. Times
 * that count from the recorder's start are taken to count from the start of 1970.
 */
abstract class RecorderLog extends PacketFile {
  /** Later than this, in 2096, a time is damage. A pcap can hold any that is earlier. */
  static final long LATEST_NANOS = 4_000_000_000L * Nanos.SECOND;

  private final String format;

  RecorderLog(CaptureInput input, String format) {
    super(input);
    this.format = format;
    linkType = UdpDecoder.LINK_NONE;
  }

  /** A list that a subclass may add to. */
  @Override
  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    warnings.add(
        format
            + " has no addresses or ports, so every sender shows as 0.0.0.0:0"
            + (epochNanos < UNDATED_NANOS
                ? "; nor is its time in UTC known, so offsets of senders' clocks mean nothing"
                : ""));
    return warnings;
  }
}
