package dev.reckoner.sim.exercise;

import dev.reckoner.math.Nanos;
import dev.reckoner.recording.Bookmark;
import dev.reckoner.sim.replay.Replay;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What each key does to a replay. */
final class ReplayKeys {
  static final String HELP =
      "Space pause, Left/Right 10 s, Down/Up 1 min, p/n bookmark, -/+/1 speed, q quit";

  /** One character, or the escape sequence of a key such as an arrow. */
  private static final Pattern KEY = Pattern.compile("\\e[\\[O][0-9;]*[@-~]|[^\\e]");

  private static final long SHORT_JUMP_NANOS = 10 * Nanos.SECOND;
  private static final long LONG_JUMP_NANOS = 60 * Nanos.SECOND;
  private static final double SLOWEST = 1 / 16.0;
  private static final double FASTEST = 64;

  /** A bookmark that was passed this lately is passed over, or nobody could get back beyond it. */
  private static final long JUST_PASSED_NANOS = 2 * Nanos.SECOND;

  private final List<Bookmark> bookmarks;
  private final boolean rewinds;

  /** {@code rewinds} is false for a pipe, which can only be read on. */
  ReplayKeys(List<Bookmark> bookmarks, boolean rewinds) {
    this.bookmarks = bookmarks;
    this.rewinds = rewinds;
  }

  static List<String> split(String typed) {
    return KEY.matcher(typed).results().map(MatchResult::group).toList();
  }

  void press(String key, Replay replay) {
    long position = replay.positionNanos();
    switch (key.replace("\033O", "\033[")) {
      case " " -> replay.setPaused(!replay.isPaused());
      case "\033[C" -> jump(replay, position + SHORT_JUMP_NANOS);
      case "\033[D" -> jump(replay, position - SHORT_JUMP_NANOS);
      case "\033[A" -> jump(replay, position + LONG_JUMP_NANOS);
      case "\033[B" -> jump(replay, position - LONG_JUMP_NANOS);
      case "0", "\033[H", "\033[1~" -> jump(replay, 0);
      case "n" ->
          bookmarks.stream()
              .filter(bookmark -> bookmark.timeNanos() > position)
              .findFirst()
              .ifPresent(bookmark -> jump(replay, bookmark.timeNanos()));
      case "p" -> jump(replay, previousBookmarkNanos(replay));
      case "+", "=" -> replay.setSpeed(faster(replay.speed()));
      case "-" -> replay.setSpeed(slower(replay.speed()));
      case "1" -> replay.setSpeed(1);
      case "q" -> replay.finish();
      default -> {}
    }
  }

  private void jump(Replay replay, long nanos) {
    if (rewinds || nanos > replay.positionNanos()) {
      replay.jumpTo(nanos);
    }
  }

  /** The capture's start, if there is none. */
  private long previousBookmarkNanos(Replay replay) {
    double graceNanos =
        replay.isPaused() ? 0 : JUST_PASSED_NANOS * Math.min(replay.speed(), FASTEST);
    return bookmarks.stream()
        .mapToLong(Bookmark::timeNanos)
        .filter(nanos -> replay.positionNanos() - nanos > (long) graceNanos)
        .max()
        .orElse(0);
  }

  /** The next power of two up. */
  private static double faster(double speed) {
    return speed >= FASTEST ? speed : Math.scalb(2.0, Math.getExponent(speed));
  }

  private static double slower(double speed) {
    return speed <= SLOWEST
        ? speed
        : Math.min(FASTEST, Math.scalb(1.0, Math.getExponent(Math.nextDown(speed))));
  }
}
