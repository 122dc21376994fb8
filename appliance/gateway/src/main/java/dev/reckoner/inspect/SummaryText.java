package dev.reckoner.inspect;

import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.Figure;
import dev.reckoner.metrics.SenderFigure;
import dev.reckoner.output.Columns;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A summary for people. */
final class SummaryText {
  private static final int MOST_ROWS = 25;
  private static final Set<CoreFigure> ALWAYS_SHOWN =
      Set.of(CoreFigure.ENTITIES, CoreFigure.PDUS_MALFORMED);

  private SummaryText() {}

  static String of(Summary summary) {
    String opening =
        String.format(
            Locale.ROOT,
            "%,d packets in %.3f s, with %,d entities%s\n",
            summary.packets(),
            summary.durationS(),
            summary.entities().size(),
            summary.otherDatagrams() == 0
                ? ""
                : "; UDP left out as not DIS: " + summary.otherDatagrams());
    return String.join(
        "\n", opening, counters(summary), types(summary), scorecard(summary), entities(summary));
  }

  private static String counters(Summary summary) {
    Columns table = new Columns("Figure", "Value", "Meaning");
    for (CoreFigure counter : CoreFigure.values()) {
      long value = (long) Summary.number(summary.status(), counter);
      if (ALWAYS_SHOWN.contains(counter) || (value != 0 && counter.kind() == Figure.Kind.TOTAL)) {
        table.add(counter.key(), value, counter.help());
      }
    }
    return table.text();
  }

  private static String types(Summary summary) {
    Columns table = new Columns("Type", "PDU", "Count");
    summary.pdusByType().forEach((type, count) -> table.add(type, PduNames.of(type), count));
    return table.text();
  }

  private static String scorecard(Summary summary) {
    Columns table =
        new Columns(
            "Sender",
            "Ex",
            "Address",
            "PDU/s",
            "Clock",
            "Offset s",
            "Clock faults",
            "Late PDUs",
            "Late beats",
            "Jump m",
            "Max m",
            "Bad",
            "ID conflicts");
    List<String> keys =
        Stream.of(
                SenderFigure.ID,
                SenderFigure.EXERCISE,
                SenderFigure.ADDRESS,
                SenderFigure.PDUS_PER_SECOND,
                SenderFigure.CLOCK,
                SenderFigure.CLOCK_OFFSET_S,
                SenderFigure.CLOCK_FAULTS,
                SenderFigure.LATE_PDUS,
                SenderFigure.LATE_HEARTBEATS,
                SenderFigure.JUMP_MEAN_M,
                SenderFigure.JUMP_MAX_M,
                SenderFigure.MALFORMED,
                SenderFigure.ID_CONFLICTS)
            .map(Figure::key)
            .toList();
    return firstRows(table, summary.scorecard(), keys)
        + summary.scorecard().stream()
            .limit(MOST_ROWS)
            .filter(row -> Summary.number(row, SenderFigure.ID_CONFLICTS) > 0)
            .map(row -> "ID conflict: " + row.get(SenderFigure.CONFLICT.key()) + "\n")
            .collect(Collectors.joining())
        + summary.scorecard().stream()
            .limit(MOST_ROWS)
            .filter(row -> !"".equals(row.get(SenderFigure.QUIRKS.key())))
            .map(
                row ->
                    "Put right for sender "
                        + row.get(SenderFigure.ID.key())
                        + ": "
                        + row.get(SenderFigure.QUIRKS.key())
                        + "\n")
            .collect(Collectors.joining());
  }

  private static String entities(Summary summary) {
    Columns table =
        new Columns(
            "Entity",
            "Ex",
            "Marking",
            "Type",
            "Force",
            "States",
            "First s",
            "Last s",
            "At the end");
    return firstRows(
            table,
            summary.entities(),
            List.of(
                "id",
                "exercise",
                "marking",
                "type",
                "force",
                "states",
                "first_s",
                "last_s",
                "fate"))
        + (summary.unlistedStates() == 0
            ? ""
            : "States of entities that are not listed: " + summary.unlistedStates() + "\n");
  }

  private static String firstRows(
      Columns table, List<Map<String, Object>> rows, List<String> keys) {
    rows.stream().limit(MOST_ROWS).forEach(row -> table.add(keys.stream().map(row::get).toArray()));
    return table.text()
        + (rows.size() > MOST_ROWS
            ? "and " + (rows.size() - MOST_ROWS) + " more, which --json lists\n"
            : "");
  }
}
