package dev.reckoner.sim.exercise.extract;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.input.BadInputException;
import dev.reckoner.inspect.CaptureOptions;
import dev.reckoner.sim.replay.Scene;
import dev.reckoner.sim.replay.Span;
import dev.reckoner.sim.replay.SpanOptions;
import dev.reckoner.world.WorldSettings;
import java.util.function.Consumer;

/** One reading of the chosen span of a capture, which is what cutting and exporting share. */
final class Extraction {
  /** Makes something of the span. */
  interface Taker {
    /** It is given every datagram before the span, and is the taker's to keep up from then on. */
    Scene scene();

    /** Comes first. The reader is at the first datagram from the span's start on. */
    void begin(CaptureReader reader, long nanos);

    void take(CaptureReader datagram);

    /** Comes last, with the time at which the span or the capture ends. */
    void end(long nanos);
  }

  final ChosenEntities chosen;
  final WorldSettings world;
  private final ExtractOptions options;
  private final Consumer<String> warnings;

  Extraction(ExtractOptions options, Consumer<String> warnings) {
    this.options = options;
    this.warnings = warnings;
    world = options.world();
    chosen = new ChosenEntities(options.entities);
  }

  /** Returns the span's length, in nanoseconds, up to the end of the capture. */
  long run(Taker taker) {
    Span span = options.span.resolve(options.capture);
    if (!chosen.isEverything() && SpanOptions.isRereadable(options.capture)) {
      learnMarkings(span);
    }
    try (CaptureReader reader = open(span)) {
      long endNanos;
      try {
        endNanos = read(reader, span, taker);
      } finally {
        reader.warnings().forEach(warnings);
      }
      checkChoice();
      if (taker.scene().refusedReports() > 0) {
        warnings.accept(
            "reports left out because more was live than a box's tables hold: "
                + taker.scene().refusedReports());
      }
      return endNanos - span.fromNanos();
    }
  }

  private CaptureReader open(Span span) {
    CaptureReader reader = options.capture.open();
    if (CaptureOptions.canSeek(world)) {
      reader.seek(span.fromNanos());
    }
    return reader;
  }

  /** An entity may fire, or its radio speak, before any PDU has given its marking. */
  private void learnMarkings(Span span) {
    try (CaptureReader reader = open(span)) {
      while (reader.next() && reader.timeNanos() <= span.untilNanos()) {
        chosen.learn(reader);
      }
    }
  }

  private long read(CaptureReader reader, Span span, Taker taker) {
    boolean learnt = SpanOptions.isRereadable(options.capture);
    boolean more = reader.next();
    if (!more && span.fromNanos() == 0) {
      throw new BadInputException(options.capture.noDis(reader));
    }
    for (; more && reader.timeNanos() < span.fromNanos(); more = reader.next()) {
      if (!learnt) {
        chosen.learn(reader);
      }
      taker.scene().accept(reader);
    }
    if (!more) {
      throw options.span.pastTheEnd(options.capture, reader);
    }
    taker.begin(reader, span.fromNanos());
    for (; more && reader.timeNanos() <= span.untilNanos(); more = reader.next()) {
      if (!learnt) {
        chosen.learn(reader);
      }
      taker.take(reader);
    }
    long endNanos = more ? span.untilNanos() : reader.timeNanos();
    taker.end(endNanos);
    return endNanos;
  }

  private void checkChoice() {
    if (!chosen.unmatched().isEmpty()) {
      throw new BadInputException(
          "--entity "
              + chosen.unmatched().get(0)
              + ": no ID or marking matches; \"reckoner inspect\" lists the capture's entities");
    }
  }
}
