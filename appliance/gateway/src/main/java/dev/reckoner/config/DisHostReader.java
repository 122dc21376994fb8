package dev.reckoner.config;

import dev.reckoner.dis.Pdu;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.input.TomlSection;
import dev.reckoner.math.Nanos;

/** Reads what a {@code [[dis_host]]} gets, which is all but its name and addresses. */
final class DisHostReader {
  /** A heartbeat is planned a frame ahead, so it must span a few of them. */
  private static final int LEAST_FRAMES_PER_HEARTBEAT = 3;

  private DisHostReader() {}

  static DisHostSettings read(TomlSection section, double rateHz) {
    int cap =
        section
            .optionalInteger("max_packets_per_second", 1, 1_000_000)
            .orElse(DisHostSettings.UNCAPPED);
    if (cap == DisHostSettings.UNCAPPED && section.has("burst")) {
      throw section.problem("burst", "needs max_packets_per_second");
    }
    int burst =
        cap == DisHostSettings.UNCAPPED
            ? 0
            : section.integer("burst", DisHostSettings.defaultBurst(cap), 1, cap);
    long heartbeatNanos = Values.nanos(section, "heartbeat_s", 5 * Nanos.SECOND, 0.01, 3600);
    if (heartbeatNanos < LEAST_FRAMES_PER_HEARTBEAT * Nanos.SECOND / rateHz) {
      throw section.problem(
          "heartbeat_s",
          "must be at least " + LEAST_FRAMES_PER_HEARTBEAT + " frames at frames.rate_hz");
    }
    boolean bundle = section.bool("bundle", false);
    int bundleBytes = section.integer("bundle_bytes", 1400, 256, Pdu.MAX_DATAGRAM_BYTES);
    return new DisHostSettings(
        cap,
        burst,
        heartbeatNanos,
        bundle ? bundleBytes : 0,
        InterestReader.read(section.section("interest")),
        TranslationReader.read(section));
  }
}
