package dev.reckoner.sim.predict.simulation;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.predict.network.NetworkUsage;
import dev.reckoner.sim.predict.scenario.Scenario;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** What a run measured in its first {@code seconds}. Only the final outcome has the details. */
public record Outcome(
    double seconds,
    Tally total,
    double networkDelayP99Ms,
    List<Medium> media,
    List<HostOutcome> hosts,
    List<Part> groups,
    List<Part> entities,
    List<Outcome> interim) {

  /** A group or an entity. */
  public record Part(String name, Tally tally) {}

  /** A site's network, or one direction of a link. */
  public record Medium(
      String name,
      double usefulPercent,
      double arbitrationPercent,
      long collisions,
      long packetsLost) {
    static Medium of(String name, NetworkUsage usage, double seconds) {
      double percentPerNano = 100.0 / Nanos.ofSeconds(seconds);
      return new Medium(
          name,
          usage.usefulNanos * percentPerNano,
          usage.arbitrationNanos * percentPerNano,
          usage.collisions,
          usage.packetsLost);
    }

    public double freePercent() {
      return Math.max(100 - usefulPercent - arbitrationPercent, 0);
    }
  }

  /** Rates are in packets a second: on the host's LAN, and on its own cable. */
  public record HostOutcome(
      Scenario.Host host,
      double lanRate,
      double rate,
      double peakRate,
      double wakeUpsPerSecond,
      double droppedPercent,
      Errors errors) {}

  /** The network that is free for the least time. */
  public Medium busiest() {
    return Collections.min(media, Comparator.comparingDouble(Medium::freePercent));
  }

  public static double mean(DoubleSummaryStatistics samples) {
    return samples.getCount() == 0 ? Double.NaN : samples.getAverage();
  }
}
