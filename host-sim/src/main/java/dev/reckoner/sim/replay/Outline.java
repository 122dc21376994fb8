package dev.reckoner.sim.replay;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.recording.Bookmark;
import java.util.List;
import java.util.OptionalLong;

/** When a capture began, how long it is, and its bookmarks, as far as they are known. */
public record Outline(
    OptionalLong startEpochNanos, OptionalLong durationNanos, List<Bookmark> bookmarks) {
  public static final Outline UNKNOWN =
      new Outline(OptionalLong.empty(), OptionalLong.empty(), List.of());

  /** What a new reader can tell from its first datagram. The reader is closed. */
  public static Outline glance(CaptureReader reader) {
    try (reader) {
      reader.next();
      return of(reader, reader.durationNanos());
    }
  }

  /** The whole outline, for which a plain file is read to its end. The reader is closed. */
  public static Outline survey(CaptureReader reader) {
    if (reader.durationNanos().isPresent()) {
      return glance(reader);
    }
    try (reader) {
      long lastNanos = 0;
      while (reader.next()) {
        lastNanos = reader.timeNanos();
      }
      return of(reader, OptionalLong.of(lastNanos));
    }
  }

  static Outline of(CaptureReader reader, OptionalLong durationNanos) {
    return new Outline(
        reader.hasDate() ? reader.startEpochNanos() : OptionalLong.empty(),
        durationNanos,
        reader.bookmarks());
  }
}
