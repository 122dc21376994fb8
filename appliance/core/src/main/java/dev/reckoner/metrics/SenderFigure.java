package dev.reckoner.metrics;

import static dev.reckoner.metrics.Figure.Kind.GAUGE;
import static dev.reckoner.metrics.Figure.Kind.TEXT;
import static dev.reckoner.metrics.Figure.Kind.TOTAL;

/** One row of the scorecard, shown as {@code sender.RANK.KEY} with the worst sender at rank 1. */
public enum SenderFigure implements Figure {
  ID(TEXT, "Site and application"),
  EXERCISE(GAUGE, "Exercise"),
  ADDRESS(TEXT, "Where its last PDU came from"),
  ENTITIES(GAUGE, "Its entities in the table"),
  PDUS(TOTAL, "PDUs sent"),
  PDUS_PER_SECOND(GAUGE, "PDUs in about the last second"),
  CLOCK(TEXT, "Whether its stamps are `usable`, `unusable` or still `unproven`"),
  CLOCK_OFFSET_S(GAUGE, "Its stamps less the box's UTC time past the hour"),
  CLOCK_FAULTS(TOTAL, "Times that its stamps stopped tracking arrival time"),
  LATE_PDUS(TOTAL, "States that arrived out of order"),
  LATE_HEARTBEATS(TOTAL, "Gaps between states of over 1.1 heartbeats, timeouts included"),
  JUMP_MEAN_M(GAUGE, "Mean distance from the reckoned position to the next report"),
  JUMP_MAX_M(GAUGE, "The largest such distance"),
  MALFORMED(TOTAL, "Bad PDUs, and those with one of the quirks below"),
  QUIRKS(TEXT, "What the box puts right: `length 0`, `parts as doubles`, `version 1 to 3`"),
  ID_CONFLICTS(
      TOTAL,
      "Times that one of its IDs changed hands between two simulators that both kept sending it"),
  CONFLICT(TEXT, "The last such ID and both addresses"),
  TROUBLE(GAUGE, "Recent faults, halving every 30 s; the scorecard's order");

  private final Meaning meaning;

  SenderFigure(Kind kind, String help) {
    meaning = new Meaning(kind, help);
  }

  @Override
  public Meaning meaning() {
    return meaning;
  }
}
