package dev.reckoner.sim.replay;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.input.BadInputException;
import dev.reckoner.inspect.CaptureOptions;
import dev.reckoner.math.Nanos;
import java.nio.file.Files;
import java.time.ZoneId;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a part of a capture. A picocli mixin. */
public final class SpanOptions {
  @Option(
      names = "--from",
      paramLabel = "WHEN",
      description =
          "Start here: seconds from the first packet, a clock time such as 14:05:30 or 14:05Z, or a bookmark's text.")
  private @Nullable String from;

  @Option(names = "--until", paramLabel = "WHEN", description = "End here, in the same forms.")
  private @Nullable String until;

  public boolean hasFrom() {
    return from != null;
  }

  /** Whether the capture can be opened again, which a pipe cannot. */
  public static boolean isRereadable(CaptureOptions capture) {
    return Files.isRegularFile(capture.file()) || Files.isDirectory(capture.file());
  }

  /**
   * The chosen span. Seconds are taken on trust, so a caller that finds no datagram from the span's
   * start on throws {@link #pastTheEnd}. An end that is past the capture's is no error.
   */
  public Span resolve(CaptureOptions capture) {
    Moments moments = moments(capture);
    long fromNanos = from == null ? 0 : nanosOf(moments, "--from", from, 0);
    long untilNanos = until == null ? Nanos.NEVER : nanosOf(moments, "--until", until, fromNanos);
    if (untilNanos <= fromNanos) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "--until %s: that is at %.3f s, which is not after the start at %.3f s",
              until,
              Nanos.toSeconds(untilNanos),
              Nanos.toSeconds(fromNanos)));
    }
    return new Span(fromNanos, untilNanos);
  }

  /** The error for a reader that came to its end before the span began. */
  public BadInputException pastTheEnd(CaptureOptions capture, CaptureReader reader) {
    OptionalLong durationNanos = OptionalLong.of(reader.durationNanos().orElse(reader.timeNanos()));
    Outline outline = Outline.of(reader, durationNanos);
    return new BadInputException(
        "--from " + from + ": past the last DIS; " + moments(capture).extent(outline));
  }

  private static long nanosOf(Moments moments, String option, String text, long afterNanos) {
    try {
      return moments.nanosOf(text, afterNanos);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(option + " " + text + ": " + e.getMessage(), e);
    }
  }

  private static Moments moments(CaptureOptions capture) {
    return new Moments(
        () -> Outline.glance(reopen(capture)),
        () -> Outline.survey(reopen(capture)),
        ZoneId.systemDefault());
  }

  private static CaptureReader reopen(CaptureOptions capture) {
    if (Files.exists(capture.file()) && !isRereadable(capture)) {
      throw new IllegalArgumentException("a pipe is read only once, so give seconds");
    }
    return capture.open();
  }
}
