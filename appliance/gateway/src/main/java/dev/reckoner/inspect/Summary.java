package dev.reckoner.inspect;

import static java.util.Objects.requireNonNull;

import dev.reckoner.box.Box;
import dev.reckoner.metrics.Figure;
import dev.reckoner.metrics.SenderFigure;
import dev.reckoner.world.Sender;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a whole capture held.
 *
 * @param status the box's own figures at the last datagram
 * @param scorecard every sender: those with mistakes first, and then by faults in the whole capture
 */
record Summary(
    double durationS,
    long packets,
    long otherDatagrams,
    Map<String, Object> status,
    Map<Integer, Long> pdusByType,
    List<Map<String, Object>> entities,
    long unlistedStates,
    List<Map<String, Object>> scorecard) {
  private static final List<SenderFigure> FAULTS =
      List.of(
          SenderFigure.CLOCK_FAULTS,
          SenderFigure.LATE_HEARTBEATS,
          SenderFigure.MALFORMED,
          SenderFigure.ID_CONFLICTS);

  static Summary of(CaptureRun run) {
    Census census = new Census();
    run.readUntil(Long.MAX_VALUE, census::count);
    Box box = run.box;
    box.world().advance(census.lastNanos());
    Map<String, Object> status = box.status(census.lastNanos());
    // These rank senders by the last half minute, which says little of a whole capture.
    status.keySet().removeIf(key -> key.startsWith("sender."));
    double durationS = census.lastNanos() / 1e9;
    return new Summary(
        durationS,
        run.capture.packets(),
        run.capture.otherDatagrams(),
        status,
        census.pdusByType(),
        census.entities(box.world()),
        census.unlistedStates(),
        scorecard(box, durationS));
  }

  private static List<Map<String, Object>> scorecard(Box box, double durationS) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Sender sender : box.world().senders().worst(Integer.MAX_VALUE)) {
      rows.add(sender.figuresOfWholeRun(box.world().utcOffsetNanos()));
    }
    for (Map<String, Object> row : rows) {
      row.put(
          SenderFigure.PDUS_PER_SECOND.key(),
          Math.rint(1000 * number(row, SenderFigure.PDUS) / Math.max(1, durationS)) / 1000);
    }
    rows.sort(
        Comparator.comparing(Summary::hasMistakes)
            .thenComparingDouble(Summary::faults)
            .thenComparingDouble(row -> number(row, SenderFigure.PDUS))
            .reversed());
    return rows;
  }

  private static boolean hasMistakes(Map<String, Object> row) {
    return !"".equals(row.get(SenderFigure.MISTAKES.key()));
  }

  private static double faults(Map<String, Object> row) {
    return FAULTS.stream().mapToDouble(figure -> number(row, figure)).sum();
  }

  static double number(Map<String, Object> figures, Figure figure) {
    return ((Number) requireNonNull(figures.get(figure.key()))).doubleValue();
  }

  Map<String, Object> asMap() {
    Map<String, Object> all = new LinkedHashMap<>();
    all.put("duration_s", durationS);
    all.put("packets", packets);
    all.put("datagrams_not_dis", otherDatagrams);
    all.putAll(status);
    all.put("pdus_by_type", pdusByType);
    all.put("entities_seen", entities.size());
    all.put("states_unlisted", unlistedStates);
    all.put("scorecard", scorecard);
    all.put("entity_list", entities);
    return all;
  }
}
