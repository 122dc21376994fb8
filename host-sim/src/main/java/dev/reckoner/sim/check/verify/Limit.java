package dev.reckoner.sim.check.verify;

import dev.reckoner.sim.hostmodel.ModelHost;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.report.Numbers;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A figure at a host that a scenario may bound.
 *
 * @param key starts with max or min, to say which way
 * @param unmeasured why the figure would be NaN
 */
record Limit(String key, Hosts hosts, Measure measure, String unmeasured) {
  /** The kinds of host that have a figure. */
  enum Hosts {
    ALL,
    DIS,
    FRAMES
  }

  /** A figure, and how to word it if the number alone would say too little. */
  record Reading(double value, @Nullable String words) {
    static Reading of(double value) {
      return new Reading(value, null);
    }

    static Reading percent(long part, long whole) {
      return new Reading(100.0 * part / whole, part + " of " + whole);
    }
  }

  interface Measure {
    Reading at(ModelHost host, long endNanos);
  }

  boolean isPercent() {
    return key.endsWith("_percent");
  }

  boolean appliesTo(boolean disHost) {
    return hosts != (disHost ? Hosts.FRAMES : Hosts.DIS);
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
    String expected = key + " = " + Bounds.plain(bound);
    Reading reading = measure.at(host, endNanos);
    double value = reading.value;
    if (Double.isNaN(value)) {
      return Judgement.untested(host.name(), expected, unmeasured);
    }
    // Rounding must not make a miss look like the bound itself.
    String number =
        value != bound && Numbers.brief(value).equals(Numbers.brief(bound))
            ? Bounds.plain(value)
            : Numbers.brief(value);
    return Judgement.of(
        host.name(),
        expected,
        key.startsWith("max_") ? value <= bound : value >= bound,
        value,
        Objects.requireNonNullElse(reading.words, number));
  }
}
