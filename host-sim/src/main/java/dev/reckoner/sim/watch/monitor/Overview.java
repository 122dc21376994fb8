package dev.reckoner.sim.watch.monitor;

import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.SenderFigure;
import dev.reckoner.runtime.FrameTimes;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the page asks for once a second: every box in brief, and one in full.
 *
 * @param brokerProblem null while connected
 * @param historyProblem empty while the history is being kept
 */
record Overview(
    String broker,
    @Nullable String brokerProblem,
    String historyProblem,
    boolean hasPlan,
    Fleet.Tally messages,
    List<Tile> boxes,
    WatchedBox.@Nullable View shown) {

  /** A box in brief. {@code suspect} is its worst sender if that is misbehaving, or else empty. */
  record Tile(
      String name,
      Health health,
      boolean sharedName,
      @Nullable Double silentS,
      double pdusPerSecond,
      double entities,
      double busyPercent,
      List<String> alarms,
      String suspect) {
    static Tile of(WatchedBox.View view) {
      Reading reading = view.reading();
      return new Tile(
          view.name(),
          view.health(),
          view.sharedName(),
          view.silentS(),
          reading.number(CoreFigure.PDUS_PER_SECOND),
          reading.number(CoreFigure.ENTITIES),
          reading.number(FrameTimes.Timing.LOOP_BUSY_PERCENT),
          reading.alarms(),
          reading.senders().stream()
              .filter(
                  sender ->
                      Reading.number(sender, SenderFigure.TROUBLE) >= SenderFigure.SUSPECT_TROUBLE
                          || !Reading.text(sender, SenderFigure.MISTAKES).isEmpty())
              .map(sender -> Reading.text(sender, SenderFigure.ID))
              .findFirst()
              .orElse(""));
    }
  }

  /** Shows the box named {@code wanted} in full; or failing that, the most urgent live one. */
  static Overview of(
      Fleet fleet,
      String broker,
      @Nullable String brokerProblem,
      boolean hasPlan,
      String wanted,
      Moment now) {
    List<WatchedBox.View> views = fleet.views(now);
    WatchedBox.View shown =
        views.stream()
            .min(
                Comparator.comparing((WatchedBox.View view) -> !view.name().equals(wanted))
                    .thenComparing(view -> !view.health().isLive()))
            .orElse(null);
    return new Overview(
        broker,
        brokerProblem,
        fleet.historyProblem(),
        hasPlan,
        fleet.tally(),
        views.stream().map(Tile::of).toList(),
        shown);
  }
}
