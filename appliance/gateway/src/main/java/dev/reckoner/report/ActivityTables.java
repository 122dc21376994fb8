package dev.reckoner.report;

import dev.reckoner.admin.Activity;
import dev.reckoner.dis.PduClass;
import dev.reckoner.inspect.PduNames;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.metrics.HostNote;
import dev.reckoner.metrics.SenderFigure;
import dev.reckoner.output.Columns;
import dev.reckoner.telemetry.FigureGroup;
import dev.reckoner.world.TypeRates;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables of {@code top} and plain {@code status}. Each row is about 80 columns wide. */
final class ActivityTables {
  private static final int NAME_COLUMNS = 16;

  private ActivityTables() {}

  static Columns senders(Activity activity) {
    Columns table = new Columns("Sender", "Ex", "Address", "PDU/s", "Entities", "Remark");
    for (Map<String, Object> row : activity.senders()) {
      Figures sender = new Figures(row);
      table.add(
          sender.text(SenderFigure.ID),
          sender.whole(SenderFigure.EXERCISE),
          sender.text(SenderFigure.ADDRESS),
          sender.whole(SenderFigure.PDUS_PER_SECOND),
          sender.whole(SenderFigure.ENTITIES),
          remark(sender));
    }
    return table;
  }

  private static String remark(Figures sender) {
    for (SenderFigure figure :
        List.of(SenderFigure.MISTAKES, SenderFigure.REFUSAL, SenderFigure.STANDING)) {
      if (sender.says(figure)) {
        return sender.text(figure);
      }
    }
    if (sender.says(SenderFigure.WORST_ENTITY)) {
      return "worst: " + Problems.worstEntity(sender);
    }
    return Problems.hasBadClock(sender) ? "unusable timestamps" : "";
  }

  static Columns pduTypes(Activity activity) {
    long all = activity.pduTypes().stream().mapToLong(TypeRates.Rate::perSecond).sum();
    Columns table = new Columns("PDU", "Type", "PDU/s", "Share %", "Since start");
    for (TypeRates.Rate rate : activity.pduTypes()) {
      table.add(
          PduNames.of(rate.type()),
          rate.type(),
          rate.perSecond(),
          Columns.rounded(100.0 * rate.perSecond() / Math.max(1, all), 1),
          rate.pdus());
    }
    return table;
  }

  static Columns hosts(Figures status, Activity activity) {
    Columns table = new Columns("Host", "Entities", "Packets/s", "Cap", "Delay ms", "Ownship");
    status
        .members(FigureGroup.HOST)
        .forEach(
            (name, host) ->
                table.add(
                    Page.cut(name, NAME_COLUMNS),
                    host.whole(HostFigure.ENTITIES),
                    host.whole(HostFigure.PACKETS_PER_SECOND),
                    cap(host, activity.caps().getOrDefault(name, 0)),
                    longest(host, HostFigure::medianDelay)
                        + "/"
                        + longest(host, HostFigure::maxDelay),
                    ownship(host)));
    return table;
  }

  private static String cap(Figures host, int cap) {
    return cap == 0 ? "none" : host.whole(HostFigure.CAP_USED_PERCENT) + "% of " + cap;
  }

  /** Of the delays of all the classes of traffic. */
  private static long longest(Figures host, Function<PduClass, HostFigure> delay) {
    return Stream.of(PduClass.values()).map(delay).mapToLong(host::whole).max().orElse(0);
  }

  private static String ownship(Figures host) {
    if (host.says(HostNote.OWNSHIP)) {
      return host.text(HostNote.OWNSHIP);
    }
    return host.says(HostNote.OWNSHIP_PROBLEM) ? "none, and it needs one" : "none";
  }
}
