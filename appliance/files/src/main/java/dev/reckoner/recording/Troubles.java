package dev.reckoner.recording;

import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The warnings about one recording. */
final class Troubles {
  private static final int MAX_LINES = 20;

  private final long startEpochNanos;
  private final List<String> lines = new ArrayList<>();
  private long unlisted;

  Troubles(long startEpochNanos) {
    this.startEpochNanos = startEpochNanos;
  }

  void add(String line) {
    if (lines.size() < MAX_LINES) {
      lines.add(line);
    } else {
      unlisted++;
    }
  }

  void add(Remark remark) {
    Gap gap = gapOf(remark);
    if (gap != null) {
      String what = gap.datagrams() == 0 ? "a gap" : gap.datagrams() + " datagrams were lost";
      add(what + " at " + seconds(gap.timeNanos()) + ": " + gap.why());
    } else if (remark.kind().equals(Remark.CLOCK) && remark.number() > 0) {
      add(
          "the box's clock went back, so from "
              + seconds(remark.epochNanos() - startEpochNanos)
              + " the clock times are ahead of it by "
              + seconds(remark.number()));
    }
  }

  /** The gap that a remark tells of, or null. */
  @Nullable Gap gapOf(Remark remark) {
    long nanos = remark.epochNanos() - startEpochNanos;
    return switch (remark.kind()) {
      case Remark.LOST, Remark.FULL -> new Gap(nanos, remark.number(), remark.text());
      case Remark.RESTART -> nanos > 0 ? new Gap(nanos, 0, remark.text()) : null;
      default -> null;
    };
  }

  static String seconds(long nanos) {
    return String.format(Locale.ROOT, "%.3f s", Nanos.toSeconds(nanos));
  }

  List<String> lines() {
    List<String> all = new ArrayList<>(lines);
    if (unlisted > 0) {
      all.add("and " + unlisted + " more gaps or faults");
    }
    return all;
  }
}
