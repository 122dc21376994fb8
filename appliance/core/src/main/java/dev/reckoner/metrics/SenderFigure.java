package dev.reckoner.metrics;

import static dev.reckoner.metrics.Figure.Kind.GAUGE;
import static dev.reckoner.metrics.Figure.Kind.TEXT;
import static dev.reckoner.metrics.Figure.Kind.TOTAL;

/** One row of the scorecard, shown as {@code sender.RANK.KEY} with the worst sender at rank 1. */
public enum SenderFigure implements Figure {
  ID(TEXT, "Site and application; or its IP address, if its PDUs name neither"),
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
  TROUBLE(GAUGE, "Recent faults, halving every 30 s; the scorecard's order, after `mistakes`"),
  MISTAKES(TEXT, "Which of a new sender's usual mistakes it has made in the last 2 minutes"),
  REFUSAL(TEXT, "Why its last bad PDU was refused, if that was in the last 2 minutes"),
  WORST_ENTITY(TEXT, "The ID of its entity with the gravest recent fault"),
  WORST_ENTITY_FAULT(TEXT, "What that entity did, such as `jumped 35.0 m`"),
  STANDING(TEXT, "Why its clock and entities are not followed, such as an excluded exercise");

  /** A sender is pointed out once it has this much {@link #TROUBLE}. Good ones have a little. */
  public static final double SUSPECT_TROUBLE = 5;

  /** The {@link #STANDING} of a sender whose exercise the box does not take. */
  public static final String EXCLUDED = "excluded by lan.exercises";

  private final Meaning meaning;

  SenderFigure(Kind kind, String help) {
    meaning = new Meaning(kind, help);
  }

  @Override
  public Meaning meaning() {
    return meaning;
  }
}
