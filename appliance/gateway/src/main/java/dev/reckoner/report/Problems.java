package dev.reckoner.report;

import dev.reckoner.admin.Activity;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.SenderFigure;
import dev.reckoner.telemetry.BoxFigure;
import dev.reckoner.telemetry.FigureGroup;
import dev.reckoner.telemetry.MqttState;
import dev.reckoner.world.Sender;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Says in words what is wrong with a box and its senders, the gravest first. */
final class Problems {
  private Problems() {}

  static List<String> of(Figures status, Activity activity) {
    Collection<Figures> scorecard = status.members(FigureGroup.SENDER).values();
    List<String> problems = new ArrayList<>(alarms(activity, true));
    for (Figures sender : scorecard) {
      if (sender.says(SenderFigure.MISTAKES)) {
        problems.add(name(sender) + sender.text(SenderFigure.MISTAKES));
      }
    }
    problems.addAll(alarms(activity, false));
    if (MqttState.CONNECTING.isShownIn(status.byKey()) && status.says(BoxFigure.MQTT_PROBLEM)) {
      problems.add("MQTT is not connected: " + status.text(BoxFigure.MQTT_PROBLEM));
    }
    if (status.whole(CoreFigure.ENTITIES) == 0) {
      activity.senders().stream()
          .map(Figures::new)
          .filter(sender -> sender.text(SenderFigure.STANDING).equals(SenderFigure.EXCLUDED))
          .findFirst()
          .ifPresent(sender -> problems.add(allExcluded(sender)));
    }
    scorecard.stream().flatMap(Problems::faults).forEach(problems::add);
    List<String> badClocks =
        scorecard.stream()
            .filter(sender -> isSuspect(sender) && hasBadClock(sender))
            .map(sender -> sender.text(SenderFigure.ID))
            .toList();
    if (!badClocks.isEmpty()) {
      problems.add("Timestamps are unusable from " + String.join(", ", badClocks));
    }
    return problems;
  }

  private static List<String> alarms(Activity activity, boolean faults) {
    return activity.alarms().stream()
        .filter(alarm -> alarm.fault() == faults)
        .map(alarm -> (faults ? "FAULT " : "Warning ") + alarm.alarm() + ": " + alarm.detail())
        .toList();
  }

  private static String allExcluded(Figures sender) {
    return "No entity is live, and lan.exercises leaves out exercise "
        + sender.text(SenderFigure.EXERCISE)
        + ", in which "
        + sender.text(SenderFigure.ID)
        + " sends";
  }

  private static Stream<String> faults(Figures sender) {
    if (sender.says(SenderFigure.MISTAKES)) {
      return Stream.empty();
    }
    if (sender.says(SenderFigure.REFUSAL)) {
      return Stream.of(name(sender) + "a PDU was refused: " + sender.text(SenderFigure.REFUSAL));
    }
    // A bad clock alone makes a sender suspect, and its entities may then be faultless.
    boolean entitiesErr =
        sender.number(SenderFigure.JUMP_MAX_M) > Sender.TROUBLING_JUMP_M
            || sender.number(SenderFigure.LATE_HEARTBEATS) > 0;
    return isSuspect(sender) && entitiesErr && sender.says(SenderFigure.WORST_ENTITY)
        ? Stream.of(name(sender) + worstEntity(sender))
        : Stream.empty();
  }

  private static boolean isSuspect(Figures sender) {
    return sender.number(SenderFigure.TROUBLE) >= SenderFigure.SUSPECT_TROUBLE;
  }

  static boolean hasBadClock(Figures sender) {
    return sender.text(SenderFigure.CLOCK).equals("unusable");
  }

  static String worstEntity(Figures sender) {
    return sender.text(SenderFigure.WORST_ENTITY)
        + " "
        + sender.text(SenderFigure.WORST_ENTITY_FAULT);
  }

  private static String name(Figures sender) {
    String id = sender.text(SenderFigure.ID);
    String address = sender.text(SenderFigure.ADDRESS);
    return "Sender " + (address.startsWith(id + ":") ? "" : id + " ") + "at " + address + ": ";
  }
}
