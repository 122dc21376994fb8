package dev.reckoner.record;

import static dev.reckoner.metrics.Figure.Kind.GAUGE;
import static dev.reckoner.metrics.Figure.Kind.TEXT;
import static dev.reckoner.metrics.Figure.Kind.TOTAL;

import dev.reckoner.metrics.Figure;

/** The figures of the recording. */
public enum RecordFigure implements Figure {
  RECORD_FOLDER(TEXT, "Where the box records; empty if it does not"),
  RECORD_PROBLEM(TEXT, "Why the recording is failing or behind; empty if all is well"),
  RECORD_DATAGRAMS(TOTAL, "Datagrams that are safely on the disk"),
  RECORD_DATAGRAMS_LOST(TOTAL, "Datagrams that the box heard and could not record"),
  RECORD_DATAGRAMS_WAITING(GAUGE, "Datagrams that are on their way to the disk"),
  RECORD_BOOKMARKS(TOTAL, "Bookmarks that are safely on the disk"),
  RECORD_USED_BYTES(GAUGE, "The size of the recording in its folder"),
  RECORD_ROOM_BYTES(GAUGE, "How much more both the cap and the disk have room for");

  private final Meaning meaning;

  RecordFigure(Kind kind, String help) {
    meaning = new Meaning(kind, help);
  }

  @Override
  public Meaning meaning() {
    return meaning;
  }
}
