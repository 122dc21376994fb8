package dev.reckoner.sim.predict.track;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.report.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Mends the faults that trackers leave in their rows, and says what it did. */
final class Repairs {
  /** A gap is this many times the usual time between rows, and at least this many seconds. */
  private static final int GAP = 10;

  private Repairs() {}

  /** Returns the rows at rising times. */
  static List<Fix> ordered(List<Fix> fixes, TrackNotes notes) {
    notes.count(
        IntStream.range(1, fixes.size())
            .filter(i -> fixes.get(i).nanos() < fixes.get(i - 1).nanos())
            .count(),
        "Rows earlier than the row before, which were put in order");
    fixes.sort(Comparator.comparingLong(Fix::nanos));
    List<Fix> kept = new ArrayList<>(fixes.size());
    for (Fix fix : fixes) {
      if (kept.isEmpty() || fix.nanos() > kept.get(kept.size() - 1).nanos()) {
        kept.add(fix);
      }
    }
    notes.count(fixes.size() - kept.size(), "Rows left out for repeating a time");
    return kept;
  }

  /** A GPS logger writes latitude 0, longitude 0 until it has a fix. */
  static void dropNullIsland(List<Fix> fixes, TrackNotes notes) {
    int before = fixes.size();
    if (fixes.stream().noneMatch(fix -> offsetDegrees(fix) > 0 && offsetDegrees(fix) < 1)
        && fixes.stream().anyMatch(fix -> offsetDegrees(fix) > 0)) {
      fixes.removeIf(fix -> offsetDegrees(fix) == 0);
    }
    notes.count(before - fixes.size(), "Rows left out for lying at latitude 0, longitude 0");
  }

  private static double offsetDegrees(Fix fix) {
    return Math.abs(fix.values()[0]) + Math.abs(fix.values()[1]);
  }

  /** Fills each blank of a column from the rows on either side, unless all are blank. */
  static void fillBlanks(List<Fix> fixes, int value, String label, TrackNotes notes) {
    int blanks = 0;
    int known = -1;
    for (int i = 0; i <= fixes.size(); i++) {
      if (i < fixes.size() && Double.isNaN(fixes.get(i).values()[value])) {
        continue;
      }
      if (known < 0 && i == fixes.size()) {
        return;
      }
      Fix from = fixes.get(known < 0 ? i : known);
      Fix to = fixes.get(i < fixes.size() ? i : known);
      double change = to.values()[value] - from.values()[value];
      change = value == Fix.HEIGHT ? change : Math.IEEEremainder(change, 360);
      for (Fix blank : fixes.subList(known + 1, i)) {
        double share =
            (double) (blank.nanos() - from.nanos()) / Math.max(to.nanos() - from.nanos(), 1);
        blank.values()[value] = from.values()[value] + share * change;
        blanks++;
      }
      known = i;
    }
    notes.count(blanks, "Blank cells of " + label + ", which were filled from their neighbours");
  }

  static void noteGaps(List<Fix> fixes, TrackNotes notes) {
    double[] seconds =
        IntStream.range(1, fixes.size())
            .mapToDouble(i -> Nanos.toSeconds(fixes.get(i).nanos() - fixes.get(i - 1).nanos()))
            .sorted()
            .toArray();
    double leastS = GAP * Math.max(seconds[seconds.length / 2], 1);
    long gaps = Arrays.stream(seconds).filter(gap -> gap > leastS).count();
    if (gaps > 0) {
      notes.caution(
          "Gaps between rows: %d, the longest of %s s. A smooth curve bridges each, and its PDUs are counted."
              .formatted(gaps, Numbers.brief(seconds[seconds.length - 1])));
    }
  }
}
