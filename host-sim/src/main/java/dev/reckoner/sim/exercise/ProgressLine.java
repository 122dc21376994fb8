package dev.reckoner.sim.exercise;

import dev.reckoner.math.Nanos;
import dev.reckoner.output.Terminal;
import dev.reckoner.recording.Bookmark;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.replay.Outline;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import org.jline.utils.AttributedString;

/**
 * Where a replay is, as one line of a terminal. It ends with the last bookmark that was passed.
 *
 * <pre>
 * 14:05:23  1:23 / 10:00  4x [===|==>------|------] contact
 * </pre>
 */
record ProgressLine(long positionNanos, double speed, boolean paused) {
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss  ", Locale.ROOT);
  private static final int LEAST_BAR_COLUMNS = 8;

  /** At most this many columns wide. */
  String text(Outline outline, ZoneId zone, int columns) {
    StringBuilder line = new StringBuilder();
    outline
        .startEpochNanos()
        .ifPresent(
            start ->
                line.append(
                    CLOCK.format(Instant.EPOCH.plusNanos(start + positionNanos).atZone(zone))));
    line.append(elapsed(positionNanos));
    outline.durationNanos().ifPresent(nanos -> line.append(" / ").append(elapsed(nanos)));
    String pace = paused ? "paused" : Double.isInfinite(speed) ? "max" : Bounds.plain(speed) + "x";
    line.append("  %-7s".formatted(pace));

    int bookmarkColumns = outline.bookmarks().isEmpty() ? 0 : columns / 4;
    int barColumns = columns - line.length() - bookmarkColumns - "[] ".length();
    long durationNanos = outline.durationNanos().orElse(0);
    if (durationNanos > 0 && barColumns >= LEAST_BAR_COLUMNS) {
      line.append('[').append(bar(outline, durationNanos, barColumns)).append("] ");
    }
    outline.bookmarks().stream()
        .filter(bookmark -> bookmark.timeNanos() <= positionNanos)
        .reduce((earlier, later) -> later)
        .ifPresent(bookmark -> line.append(Terminal.oneLine(bookmark.text())));
    return new AttributedString(line).columnSubSequence(0, columns).toString();
  }

  private char[] bar(Outline outline, long durationNanos, int columns) {
    char[] bar = new char[columns];
    int head = column(positionNanos, durationNanos, columns);
    Arrays.fill(bar, '-');
    Arrays.fill(bar, 0, head, '=');
    for (Bookmark bookmark : outline.bookmarks()) {
      bar[column(bookmark.timeNanos(), durationNanos, columns)] = '|';
    }
    bar[head] = '>';
    return bar;
  }

  private static int column(long nanos, long durationNanos, int columns) {
    return (int) Math.max(0, Math.min(columns - 1, (double) nanos / durationNanos * columns));
  }

  private static String elapsed(long nanos) {
    Duration time = Duration.ofSeconds(nanos / Nanos.SECOND);
    return time.toHours() > 0
        ? String.format(
            Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart())
        : String.format(Locale.ROOT, "%d:%02d", time.toMinutes(), time.toSecondsPart());
  }
}
