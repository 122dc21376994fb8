package dev.reckoner.metrics;

import dev.reckoner.dis.PduClass;
import dev.reckoner.math.Nanos;
import java.util.Arrays;

/**
 * How long each class of PDU has waited in the box for one host, over the last 5 to 10 s. The worst
 * is exact to a millisecond. So is a median under 32 ms, and one above is within a sixteenth.
 */
@SuppressWarnings("EnumOrdinal") // One tally for each class.
public final class Delays {
  private static final PduClass[] CLASSES = PduClass.values();
  private static final long PERIOD_NANOS = 5 * Nanos.SECOND;
  private static final int PRECISION_BITS = 4;
  private static final int MAX_MILLIS = (1 << 20) - 1;

  /** One class's delays in one period. */
  private static final class Tally {
    final int[] counts = new int[bucketOf(MAX_MILLIS) + 1];
    int total;
    long worstMillis;

    void clear() {
      Arrays.fill(counts, 0);
      total = 0;
      worstMillis = 0;
    }
  }

  private Tally[] current = newTallies();
  private Tally[] previous = newTallies();
  private long periodEndNanos;

  private static Tally[] newTallies() {
    return Arrays.stream(CLASSES).map(unused -> new Tally()).toArray(Tally[]::new);
  }

  /** Notes that a PDU is leaving now. */
  public void record(PduClass pduClass, long arrivedNanos, long nowNanos) {
    roll(nowNanos);
    long millis = Math.max(0, nowNanos - arrivedNanos + Nanos.MILLISECOND / 2) / Nanos.MILLISECOND;
    Tally tally = current[pduClass.ordinal()];
    tally.counts[bucketOf((int) Math.min(millis, MAX_MILLIS))]++;
    tally.total++;
    tally.worstMillis = Math.max(tally.worstMillis, millis);
  }

  /** Sets both figures of each class; they are 0 for a class of which nothing has left. */
  public void updateGauges(FigureValues<HostFigure> counters, long nowNanos) {
    roll(nowNanos);
    for (PduClass pduClass : CLASSES) {
      Tally newer = current[pduClass.ordinal()];
      Tally older = previous[pduClass.ordinal()];
      int bucket = -1;
      long seen = 0;
      do {
        bucket++;
        seen += newer.counts[bucket] + older.counts[bucket];
      } while (2 * seen < newer.total + older.total);
      counters.set(HostFigure.medianDelay(pduClass), leastMillisOf(bucket));
      counters.set(HostFigure.maxDelay(pduClass), Math.max(newer.worstMillis, older.worstMillis));
    }
  }

  private void roll(long nowNanos) {
    for (int turns = 0; turns < 2 && nowNanos >= periodEndNanos + turns * PERIOD_NANOS; turns++) {
      Tally[] reused = previous;
      previous = current;
      current = reused;
      for (Tally tally : current) {
        tally.clear();
      }
    }
    if (nowNanos >= periodEndNanos) {
      periodEndNanos = nowNanos + PERIOD_NANOS - nowNanos % PERIOD_NANOS;
    }
  }

  private static int bucketOf(int millis) {
    int shift = Math.max(0, 31 - PRECISION_BITS - Integer.numberOfLeadingZeros(millis));
    return (shift << PRECISION_BITS) + (millis >> shift);
  }

  private static int leastMillisOf(int bucket) {
    int shift = Math.max(0, (bucket >> PRECISION_BITS) - 1);
    return (bucket - (shift << PRECISION_BITS)) << shift;
  }
}
