package dev.reckoner.sim.watch.monitor;

import dev.reckoner.metrics.Figure;
import dev.reckoner.metrics.SenderFigure;
import dev.reckoner.telemetry.BoxFigure;
import dev.reckoner.telemetry.FigureGroup;
import java.util.LinkedHashMap;
import java.util.Map;

/** Makes telemetry of a real box's shape and size, with two hosts and a full scorecard. */
public final class SimulatedBox {
  private static final int SENDERS = 10;
  private static final double START_TIME = Moment.now().time();

  private SimulatedBox() {}

  /** Every number is made up from the uptime. No alarm stands and no sender is in trouble. */
  public static Map<String, Object> telemetry(String name, int uptimeS) {
    Map<String, Object> figures = new LinkedHashMap<>();
    fill(figures, FigureGroup.BOX, "", uptimeS);
    fill(figures, FigureGroup.HOST, "frames", uptimeS);
    fill(figures, FigureGroup.HOST, "cockpit", uptimeS);
    for (int rank = 1; rank <= SENDERS; rank++) {
      String member = Integer.toString(rank);
      fill(figures, FigureGroup.SENDER, member, uptimeS);
      figures.put(FigureGroup.SENDER.key(member, SenderFigure.ID), "1:" + rank);
      figures.put(FigureGroup.SENDER.key(member, SenderFigure.TROUBLE), 0);
    }
    figures.put(BoxFigure.SCHEMA.key(), BoxFigure.SCHEMA_VERSION);
    figures.put(BoxFigure.NAME.key(), name);
    figures.put(BoxFigure.TIME.key(), System.currentTimeMillis() / 1e3);
    figures.put(BoxFigure.UPTIME_S.key(), uptimeS);
    figures.put(BoxFigure.START_TIME.key(), START_TIME);
    figures.put(BoxFigure.ALARM_EVENTS.key(), 0);
    figures.put(BoxFigure.EVENTS_WAITING.key(), 0);
    return figures;
  }

  private static void fill(
      Map<String, Object> figures, FigureGroup group, String member, int uptimeS) {
    for (Figure figure : group.figures()) {
      figures.put(
          group.key(member, figure),
          switch (figure.kind()) {
            case TOTAL -> 1000L * uptimeS;
            case GAUGE -> 10 + uptimeS % 50;
            case TEXT -> "";
          });
    }
  }
}
