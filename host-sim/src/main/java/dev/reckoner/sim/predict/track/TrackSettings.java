package dev.reckoner.sim.predict.track;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user says of a track's file.
 *
 * @param units for the columns that name none
 * @param columns headings to use, as in {@code time=Zeit,height=Höhe}
 * @param asWritten whether rounded positions and times are taken as exact
 */
public record TrackSettings(
    @Nullable String entity,
    List<TrackUnit> units,
    @Nullable String columns,
    @Nullable DateOrder dateOrder,
    @Nullable DecimalMark decimalMark,
    boolean asWritten) {
  /** Whether the day or the month is first in 05/06/2020. */
  public enum DateOrder {
    DMY,
    MDY
  }

  /** What comes before a number's decimals. */
  public enum DecimalMark {
    POINT,
    COMMA
  }

  static TrackSettings of(@Nullable String entity) {
    return new TrackSettings(entity, List.of(), null, null, null, false);
  }
}
