package dev.reckoner.sim.predict.plan;

import static dev.reckoner.sim.predict.simulation.Outcome.mean;
import static java.util.Objects.requireNonNull;

import dev.reckoner.sim.predict.simulation.Errors;
import dev.reckoner.sim.predict.simulation.Outcome;
import dev.reckoner.sim.predict.simulation.Tally;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Every figure that the planner gives, each named once. */
final class Statistics {
  /** An entity, a group or the total, over the time measured. */
  record Row(String name, Tally tally, double seconds) {}

  static final List<Statistic<Row>> RATES =
      List.of(
          tally("entities", "Entities", tally -> tally.entities),
          tally("pdus_sent", "PDUs\nsent", tally -> tally.sent),
          new Statistic<>("pdus_per_second", "Sent\nPDU/s", row -> row.tally.sent / row.seconds),
          tally("saved_percent", "Saved\n%", Tally::savedPercent),
          tally("least_send_per_second", "Send\nleast", tally -> tally.sendRate.getMin()),
          new Statistic<>(
              "send_per_second",
              "Send\nmean",
              row -> row.tally.sent / row.seconds / row.tally.entities),
          tally("peak_send_per_second", "Send\npeak", tally -> tally.sendRate.getMax()),
          tally("least_receive_per_second", "Receive\nleast", tally -> tally.receiveRate.getMin()),
          new Statistic<>(
              "receive_per_second",
              "Receive\nmean",
              row -> row.tally.received / row.seconds / row.tally.entities),
          tally("peak_receive_per_second", "Receive\npeak", tally -> tally.receiveRate.getMax()),
          tally("pdus_received", "", tally -> tally.received));

  static final List<Statistic<Row>> DELAYS =
      List.of(
          tally("least_network_delay_ms", "Network\nleast", tally -> tally.networkDelayMs.getMin()),
          tally("mean_network_delay_ms", "Network\nmean", tally -> mean(tally.networkDelayMs)),
          tally("max_network_delay_ms", "Network\nmost", tally -> tally.networkDelayMs.getMax()),
          tally(
              "least_transport_delay_ms",
              "Transport\nleast",
              tally -> tally.transportDelayMs.getMin()),
          tally(
              "mean_transport_delay_ms", "Transport\nmean", tally -> mean(tally.transportDelayMs)),
          tally(
              "max_transport_delay_ms",
              "Transport\nmost",
              tally -> tally.transportDelayMs.getMax()),
          tally("late_percent", "Late\n%", Tally::latePercent),
          tally("lost_percent", "Lost\n%", Tally::lostPercent));

  private static final List<Statistic<Errors>> MAIN_ERRORS =
      List.of(
          new Statistic<>("mean_error_m", "Error\nmean m", errors -> mean(errors.distanceM)),
          new Statistic<>("max_error_m", "Error\nmost m", errors -> errors.distanceM.getMax()),
          new Statistic<>(
              "mean_error_deg", "Error\nmean deg", errors -> mean(errors.orientationDegrees)),
          new Statistic<>(
              "max_error_deg", "Error\nmost deg", errors -> errors.orientationDegrees.getMax()),
          new Statistic<>("unseen_percent", "Unseen\n%", Errors::unseenPercent));

  private static final List<Statistic<Errors>> AXIS_ERRORS =
      List.of(
          new Statistic<>("mean_x_error_m", "X\nmean", errors -> mean(errors.xM)),
          new Statistic<>("max_x_error_m", "X\nmost", errors -> errors.xM.getMax()),
          new Statistic<>("mean_y_error_m", "Y\nmean", errors -> mean(errors.yM)),
          new Statistic<>("max_y_error_m", "Y\nmost", errors -> errors.yM.getMax()),
          new Statistic<>("mean_z_error_m", "Z\nmean", errors -> mean(errors.zM)),
          new Statistic<>("max_z_error_m", "Z\nmost", errors -> errors.zM.getMax()));

  static final List<Statistic<Row>> ERRORS =
      of(join(List.of(MAIN_ERRORS, AXIS_ERRORS)), row -> row.tally.errors);

  static final List<Statistic<Row>> OF_ROW = join(List.of(RATES, DELAYS, ERRORS));

  static final List<Statistic<Outcome.Medium>> OF_MEDIUM =
      List.of(
          new Statistic<>("useful_percent", "Useful\n%", Outcome.Medium::usefulPercent),
          new Statistic<>(
              "arbitration_percent", "Arbitration\n%", Outcome.Medium::arbitrationPercent),
          new Statistic<>("free_percent", "Free\n%", Outcome.Medium::freePercent),
          new Statistic<>("collisions", "Collisions", medium -> (double) medium.collisions()),
          new Statistic<>(
              "packets_lost", "Packets\nlost", medium -> (double) medium.packetsLost()));

  static final List<Statistic<Outcome.HostOutcome>> OF_HOST =
      join(
          List.of(
              List.of(
                  new Statistic<Outcome.HostOutcome>(
                      "lan_packets_per_second", "On LAN\npackets/s", Outcome.HostOutcome::lanRate),
                  new Statistic<>(
                      "packets_per_second", "On cable\npackets/s", Outcome.HostOutcome::rate),
                  new Statistic<>(
                      "peak_packets_per_second", "Peak\npackets/s", Outcome.HostOutcome::peakRate),
                  new Statistic<>(
                      "wakeups_per_second",
                      "Wake-ups\na second",
                      Outcome.HostOutcome::wakeUpsPerSecond),
                  new Statistic<>(
                      "dropped_percent", "Dropped\n%", Outcome.HostOutcome::droppedPercent)),
              of(MAIN_ERRORS, Outcome.HostOutcome::errors)));

  /** A whole run: all entities together, the busiest network, and the worst of the hosts. */
  static final List<Statistic<Outcome>> OF_RUN =
      join(
          List.of(
              of(OF_ROW, Statistics::total),
              List.of(
                  new Statistic<Outcome>(
                      "p99_network_delay_ms", "Network\n99% ms", Outcome::networkDelayP99Ms)),
              of(OF_MEDIUM, Outcome::busiest),
              OF_HOST.stream().map(Statistics::ofWorstHost).toList()));

  private static final Map<String, Statistic<Outcome>> BY_KEY =
      OF_RUN.stream().collect(Collectors.toMap(Statistic::key, one -> one));

  private Statistics() {}

  static Row total(Outcome outcome) {
    return new Row("all", outcome.total(), outcome.seconds());
  }

  static Statistic<Outcome> named(String key) {
    return requireNonNull(BY_KEY.get(key), key);
  }

  private static Statistic<Row> tally(String key, String heading, ToDoubleFunction<Tally> value) {
    return new Statistic<>(key, heading, row -> value.applyAsDouble(row.tally));
  }

  private static Statistic<Outcome> ofWorstHost(Statistic<Outcome.HostOutcome> one) {
    return new Statistic<>(
        "host_" + one.key(),
        one.heading(),
        outcome -> outcome.hosts().stream().mapToDouble(one.value()).max().orElse(Double.NaN));
  }

  static <T, U> List<Statistic<U>> of(List<Statistic<T>> statistics, Function<U, T> part) {
    return statistics.stream().map(statistic -> statistic.of(part)).toList();
  }

  private static <T> List<Statistic<T>> join(List<List<Statistic<T>>> lists) {
    return lists.stream().flatMap(List::stream).toList();
  }
}
