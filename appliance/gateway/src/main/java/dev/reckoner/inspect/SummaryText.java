package dev.reckoner.inspect;

import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.Figure;
import dev.reckoner.metrics.SenderFigure;
import dev.reckoner.output.Columns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
            "ID conflicts",
            "Worst entity",
            "Its fault");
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
                SenderFigure.ID_CONFLICTS,
                SenderFigure.WORST_ENTITY,
                SenderFigure.WORST_ENTITY_FAULT)
            .map(Figure::key)
            .toList();
    List<Map<String, Object>> rows = withBusiestShown(summary.scorecard());
    return firstRows(table, rows, keys)
        + rows.stream().limit(MOST_ROWS).map(SummaryText::remarks).collect(Collectors.joining());
  }

  private static List<Map<String, Object>> withBusiestShown(List<Map<String, Object>> scorecard) {
    List<Map<String, Object>> rows = new ArrayList<>(scorecard);
    IntStream.range(0, rows.size())
        .boxed()
        .max(Comparator.comparingDouble(i -> Summary.number(rows.get(i), SenderFigure.PDUS)))
        .filter(busiest -> busiest >= MOST_ROWS)
        .ifPresent(busiest -> Collections.swap(rows, MOST_ROWS - 1, busiest));
    return rows;
  }

  private static String remarks(Map<String, Object> row) {
    String sender = "sender " + row.get(SenderFigure.ID.key()) + ": ";
    return remark("ID conflict: ", row, SenderFigure.CONFLICT)
        + remark("Mistakes of " + sender, row, SenderFigure.MISTAKES)
        + remark("Put right for " + sender, row, SenderFigure.QUIRKS)
        + remark("Last refusal for " + sender, row, SenderFigure.REFUSAL)
        + remark("Only counted for " + sender, row, SenderFigure.STANDING);
  }

  private static String remark(String lead, Map<String, Object> row, SenderFigure figure) {
    Object words = row.get(figure.key());
    return "".equals(words) ? "" : lead + words + "\n";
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
