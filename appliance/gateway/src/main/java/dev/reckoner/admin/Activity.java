package dev.reckoner.admin;

import dev.reckoner.config.Config;
import dev.reckoner.runtime.Gateway;
import dev.reckoner.telemetry.Telemetry;
import dev.reckoner.world.Sender;
import dev.reckoner.world.TypeRates;
import dev.reckoner.world.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What {@code top} and plain {@code status} need beyond the flat figures. It is sent as JSON.
 *
 * @param alarms those that stand, faults first
 * @param caps each DIS host's packet cap, by name; 0 for none
 * @param senders the busiest first, each with every {@link SenderFigure}
 * @param pduTypes the busiest first
 */
public record Activity(
    List<Standing> alarms,
    Map<String, Integer> caps,
    List<Map<String, Object>> senders,
    List<TypeRates.Rate> pduTypes) {
  private static final int MOST_SENDERS = 40;

  /** An alarm by its key, with its latest symptom. */
  public record Standing(String alarm, boolean fault, String detail) {}

  static Activity of(Gateway gateway, Telemetry telemetry) {
    List<Standing> alarms = new ArrayList<>();
    telemetry
        .standingAlarms()
        .forEach((alarm, detail) -> alarms.add(new Standing(alarm.key(), alarm.isFault(), detail)));
    alarms.sort(Comparator.comparing(standing -> !standing.fault()));
    Map<String, Integer> caps = new LinkedHashMap<>();
    for (Config.DisHost host : gateway.config().disHosts()) {
      caps.put(host.name(), host.settings().maxPacketsPerSecond());
    }
    List<TypeRates.Rate> types = Slices.call(gateway, box -> box.world().types().rates());
    types.sort(
        Comparator.comparingLong(TypeRates.Rate::perSecond)
            .thenComparingLong(TypeRates.Rate::pdus)
            .reversed());
    int most = gateway.config().box().world().scorecard() ? MOST_SENDERS : 0;
    return new Activity(
        alarms, caps, Slices.call(gateway, box -> busiest(box.world(), most)), types);
  }

  private static List<Map<String, Object>> busiest(World world, int most) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Sender sender : world.senders().busiest(most)) {
      rows.add(sender.figures(world.utcOffsetNanos()));
    }
    return rows;
  }
}
