package dev.reckoner.sim.check.verify;

import dev.reckoner.config.Config;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.input.TomlSection;
import dev.reckoner.math.Nanos;
import dev.reckoner.output.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads and checks a scenario file. docs/compare.md lists every key. */
final class VerifyScenarioReader {
  private static final double MAX_DELAY_MS = 10_000;

  private enum FaultKind {
    LOSS,
    DUPLICATION,
    TRUNCATION,
    REORDERING,
    JITTER,
    CLOCK_SKEW,
    CLOCK_STEP,
    OUTAGE,
    HOST_STALL
  }

  private final TomlSection root;
  private final List<Fault> faults = new ArrayList<>();
  private final List<VerifyScenario.Stall> stalls = new ArrayList<>();

  private VerifyScenarioReader(TomlSection root) {
    this.root = root;
  }

  /** {@code otherConfig} replaces the box's configuration that the file names or holds. */
  static VerifyScenario read(Path file, @Nullable Path otherConfig) {
    return new VerifyScenarioReader(TomlSection.read(file)).scenario(file, otherConfig);
  }

  private VerifyScenario scenario(Path file, @Nullable Path otherConfig) {
    String name =
        root.text(
            "name",
            String.valueOf(file.getFileName()).replaceFirst("\\.toml$", ""),
            Terminal::oneLine);
    int seed = root.integer("seed", 1, 0, Integer.MAX_VALUE);
    long settleNanos = nanos(root, "settle_s", 2);
    long measureFromNanos = nanos(root, "measure_from_s", 0);
    LongFunction<DatagramStream> traffic = TrafficReader.read(root.section("traffic"));
    Config config = config(otherConfig);
    root.sections("fault").forEach(section -> addFault(section, config));
    List<Expectation> expectations = ExpectationReader.read(root, config);
    root.refuseUnknownKeys();
    if (expectations.isEmpty()) {
      throw root.problem("expect", "missing; a scenario that expects nothing cannot fail");
    }
    return new VerifyScenario(
        name,
        file,
        seed,
        traffic,
        config,
        List.copyOf(faults),
        List.copyOf(stalls),
        settleNanos,
        measureFromNanos,
        expectations);
  }

  private Config config(@Nullable Path otherConfig) {
    Optional<Path> named = root.optionalText("config", root::resolve);
    if (named.isPresent() && root.has("box")) {
      throw root.problem("config", "give this or a [box] table, not both");
    }
    Config inline = Config.read(root.section("box"));
    return Optional.ofNullable(otherConfig).or(() -> named).map(Config::load).orElse(inline);
  }

  private void addFault(TomlSection section, Config config) {
    FaultKind kind =
        section.requiredText("kind", text -> TomlSection.parseChoice(FaultKind.class, text));
    long fromNanos = nanos(section, "from_s", 0);
    long untilNanos =
        section
            .optionalNumber("until_s", 0, VerifyScenario.MAX_SECONDS)
            .map(Nanos::ofSeconds)
            .orElse(Nanos.NEVER);
    if (untilNanos <= fromNanos) {
      throw section.problem("until_s", "must be later than from_s");
    }
    if (kind == FaultKind.HOST_STALL) {
      List<String> ports = config.framePorts().stream().map(Config.FramePort::name).toList();
      stalls.add(
          new VerifyScenario.Stall(
              section.text("host", ports.get(0), text -> ExpectationReader.oneOf(ports, text)),
              fromNanos,
              untilNanos));
    } else {
      long sender =
          section.optionalText("sender", EntityKey::parseSender).orElse(Fault.EVERY_SENDER);
      faults.add(networkFault(kind, section).between(fromNanos, untilNanos).onlyFor(sender));
    }
  }

  private static Fault networkFault(FaultKind kind, TomlSection section) {
    return switch (kind) {
      case LOSS -> Fault.loss(share(section));
      case DUPLICATION ->
          Fault.duplication(
              share(section),
              Nanos.ofSeconds(section.number("delay_ms", 0, 0, MAX_DELAY_MS) / 1000));
      case TRUNCATION -> Fault.truncation(share(section));
      case REORDERING -> Fault.reordering(share(section), delayNanos(section));
      case JITTER -> Fault.jitter(delayNanos(section));
      case CLOCK_SKEW -> Fault.clockSkew(required(section, "ppm", -1e6, 1e6));
      case CLOCK_STEP -> Fault.clockStep(Nanos.ofSeconds(required(section, "step_s", -3600, 3600)));
      case OUTAGE -> Fault.outage();
      case HOST_STALL -> throw new IllegalArgumentException("not a fault of the network");
    };
  }

  private static double share(TomlSection section) {
    return required(section, "percent", 0, 100) / 100;
  }

  private static long delayNanos(TomlSection section) {
    return Nanos.ofSeconds(required(section, "delay_ms", 0, MAX_DELAY_MS) / 1000);
  }

  private static double required(TomlSection section, String key, double least, double most) {
    return section.optionalNumber(key, least, most).orElseThrow(() -> section.missing(key));
  }

  static long nanos(TomlSection section, String key, double fallbackS) {
    return Nanos.ofSeconds(section.number(key, fallbackS, 0, VerifyScenario.MAX_SECONDS));
  }
}
