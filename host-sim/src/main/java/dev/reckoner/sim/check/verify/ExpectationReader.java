package dev.reckoner.sim.check.verify;

import dev.reckoner.config.Config;
import dev.reckoner.input.TomlSection;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.Figure;
import dev.reckoner.telemetry.FigureGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads a scenario's {@code [[expect]]} and {@code [[expect_telemetry]]} tables. */
final class ExpectationReader {
  /** The standard's heartbeats are 5 s, and 60 s for a stationary entity. */
  private static final int STATIONARY_FACTOR = 12;

  private ExpectationReader() {}

  static List<Expectation> read(TomlSection root, Config config) {
    List<Expectation> expectations = new ArrayList<>();
    root.sections("expect").forEach(section -> expectations.addAll(atHosts(section, config)));
    root.sections("expect_telemetry").forEach(section -> expectations.add(telemetry(section)));
    return List.copyOf(expectations);
  }

  private static List<Expectation> atHosts(TomlSection section, Config config) {
    List<String> disHosts = config.disHosts().stream().map(Config.DisHost::name).toList();
    List<String> all =
        Stream.concat(disHosts.stream(), config.framePorts().stream().map(Config.FramePort::name))
            .toList();
    List<String> hosts =
        section.optionalText("host", text -> List.of(oneOf(all, text))).orElse(all);
    List<Expectation> expectations = new ArrayList<>();
    for (Limit limit : Limits.ALL) {
      section
          .optionalNumber(limit.key(), 0, limit.isPercent() ? 100 : 1e12)
          .ifPresent(
              bound -> {
                List<String> fitting =
                    hosts.stream()
                        .filter(host -> limit.appliesTo(disHosts.contains(host)))
                        .toList();
                if (fitting.isEmpty()) {
                  throw section.problem(
                      limit.key(),
                      limit.appliesTo(true) ? "needs a [[dis_host]]" : "needs a frame host");
                }
                fitting.forEach(host -> expectations.add(limit.at(host, bound)));
              });
    }
    section
        .optionalNumber("timeout_s", 0.01, VerifyScenario.MAX_SECONDS / STATIONARY_FACTOR)
        .ifPresent(
            timeoutS -> {
              long stationaryNanos =
                  VerifyScenarioReader.nanos(
                      section, "stationary_timeout_s", STATIONARY_FACTOR * timeoutS);
              long toleranceNanos = VerifyScenarioReader.nanos(section, "timeout_tolerance_s", 0.5);
              hosts.forEach(
                  host ->
                      expectations.add(
                          new Timeouts(
                              host, Nanos.ofSeconds(timeoutS), stationaryNanos, toleranceNanos)));
            });
    return expectations;
  }

  private static Expectation telemetry(TomlSection section) {
    if (!section.has("key") && !section.has("min") && !section.has("max")) {
      return new TelemetrySeen(VerifyScenarioReader.nanos(section, "max_gap_s", 3));
    }
    String key = section.requiredText("key", ExpectationReader::numericFigure);
    double least = section.optionalNumber("min", -1e15, 1e15).orElse(Double.NEGATIVE_INFINITY);
    double most =
        section
            .optionalNumber("max", Math.max(-1e15, least), 1e15)
            .orElse(Double.POSITIVE_INFINITY);
    if (!section.has("min") && !section.has("max")) {
      throw section.problem("key", "needs min or max beside it");
    }
    return new TelemetryFigure(key, least, most);
  }

  private static String numericFigure(String key) {
    FigureGroup.Key parsed = FigureGroup.parse(key);
    if (parsed == null || parsed.figure().kind() == Figure.Kind.TEXT) {
      throw new IllegalArgumentException(
          "expected the key of a number that `reckoner status` shows");
    }
    return key;
  }

  static String oneOf(List<String> hosts, String name) {
    if (!hosts.contains(name)) {
      throw new IllegalArgumentException("expected one of " + String.join(", ", hosts));
    }
    return name;
  }
}
