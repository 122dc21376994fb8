package dev.reckoner.sim.check.verify;

import dev.reckoner.sim.hostmodel.FrameReadingHost;
import dev.reckoner.sim.hostmodel.ModelHost;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.report.Numbers;
import java.util.Locale;
import java.util.function.Supplier;

/** A figure at a host that a scenario may bound. Its name is its key, and says which way. */
enum Limit {
  MAX_PACKETS_PER_SECOND,
  MAX_CABLE_PACKETS_PER_SECOND,
  MIN_EVENTS_PERCENT,
  MAX_EVENT_DELAY_MS,
  MIN_ENTITIES_PERCENT,
  MAX_MEAN_ERROR_M,
  MAX_P99_ERROR_M,
  MAX_ERROR_M,
  MAX_LATE_FRAMES_PERCENT;

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isPercent() {
    return name().endsWith("_PERCENT");
  }

  boolean appliesTo(boolean disHost) {
    return this != (disHost ? MAX_LATE_FRAMES_PERCENT : MAX_PACKETS_PER_SECOND);
  }

  Expectation at(String host, double bound) {
    return new Bounded(host, this, bound);
  }

  private record Bounded(String host, Limit limit, double bound) implements Expectation {
    @Override
    public Supplier<Judgement> watch(Trial trial) {
      return () -> limit.judge(trial.host(host), bound, trial.nowNanos());
    }
  }

  private Judgement judge(ModelHost host, double bound, long endNanos) {
    String expected = key() + " = " + Bounds.plain(bound);
    double value = measure(host, endNanos);
    if (Double.isNaN(value)) {
      return Judgement.untested(host.name(), expected, whyUnmeasured());
    }
    String found =
        switch (this) {
          case MIN_EVENTS_PERCENT -> host.events().delivered() + " of " + host.events().offered();
          // Rounding must not make a miss look like the bound itself.
          default ->
              value != bound && Numbers.brief(value).equals(Numbers.brief(bound))
                  ? Bounds.plain(value)
                  : Numbers.brief(value);
        };
    return Judgement.of(
        host.name(),
        expected,
        name().startsWith("MAX_") ? value <= bound : value >= bound,
        value,
        found);
  }

  private double measure(ModelHost host, long endNanos) {
    int packets = host.load().messages().mostInOneSecond();
    return switch (this) {
      case MAX_PACKETS_PER_SECOND -> packets == 0 ? Double.NaN : packets;
      case MAX_CABLE_PACKETS_PER_SECOND ->
          packets == 0 ? Double.NaN : host.load().cablePackets().mostInOneSecond();
      case MIN_EVENTS_PERCENT -> 100.0 * host.events().delivered() / host.events().offered();
      case MAX_EVENT_DELAY_MS -> host.events().worstDelayMs();
      case MIN_ENTITIES_PERCENT -> host.accuracy().heldPercent();
      case MAX_MEAN_ERROR_M -> host.accuracy().meanM();
      case MAX_P99_ERROR_M -> host.accuracy().percentileM(99);
      case MAX_ERROR_M -> host.accuracy().maxM();
      case MAX_LATE_FRAMES_PERCENT -> ((FrameReadingHost) host).latePercent(endNanos);
    };
  }

  private String whyUnmeasured() {
    return switch (this) {
      case MAX_PACKETS_PER_SECOND, MAX_CABLE_PACKETS_PER_SECOND, MAX_LATE_FRAMES_PERCENT ->
          "nothing reached the host";
      case MIN_EVENTS_PERCENT -> "the traffic had no events for this host";
      case MAX_EVENT_DELAY_MS -> "no event reached the host";
      case MIN_ENTITIES_PERCENT -> "no entity reported again after measure_from_s";
      case MAX_MEAN_ERROR_M, MAX_P99_ERROR_M, MAX_ERROR_M -> "the host had no entity to measure";
    };
  }
}
