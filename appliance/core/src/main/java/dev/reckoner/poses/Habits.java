package dev.reckoner.poses;

import dev.reckoner.frame.FrameFormat;
import dev.reckoner.math.Nanos;

/**
 * What each entity has cost a view's compact hosts, and how often it reports. The first keeps
 * pieces from taking more bytes than whole poses would. The second keeps them from being made to
 * outlast the next report, which would take more terms.
 */
final class Habits {
  /**
   * Each entity may spend this many bytes a frame, a little less than its whole pose would take.
   */
  private static final int ALLOWANCE_BYTES = FrameFormat.POSE_BYTES - 2;

  /** It may save up for this many, which also pay for its first pieces. */
  private static final int SAVINGS_BYTES = 512;

  /** Times are kept in ticks of about a millisecond. */
  private static final int TICK_SHIFT = 20;

  private static final double TICK_S = Nanos.toSeconds(1 << TICK_SHIFT);

  /** Two gaps between reports are alike if they differ by less than one part in this many. */
  private static final int LIKENESS = 8;

  // The numbers of one slot lie together, and all of them wrap.
  private static final int SPENT_BYTES = 0;
  private static final int REPORT_TICK = 1;

  /** Between the last two reports; negative unless the gap before was alike. */
  private static final int GAP_TICKS = 2;

  private static final int FIELDS = 3;

  private final int[] bySlot;

  /** An entity has paid for its pieces once this reaches what it has spent. */
  private int allowedBytes = SAVINGS_BYTES;

  Habits(int slots) {
    bySlot = new int[slots * FIELDS];
  }

  void beginFrame() {
    allowedBytes += ALLOWANCE_BYTES;
  }

  void forget(int slot) {
    bySlot[slot * FIELDS + SPENT_BYTES] = allowedBytes - SAVINGS_BYTES;
    bySlot[slot * FIELDS + GAP_TICKS] = 0;
  }

  int savedBytes(int slot) {
    int saved = allowedBytes - bySlot[slot * FIELDS + SPENT_BYTES];
    return saved < 0 ? SAVINGS_BYTES : Math.min(saved, SAVINGS_BYTES);
  }

  void spend(int slot, int bytes) {
    bySlot[slot * FIELDS + SPENT_BYTES] = allowedBytes - Math.max(0, savedBytes(slot) - bytes);
  }

  /**
   * Notes when the entity's last report was valid. Returns the seconds from the frame's time by
   * which the next will have come; infinity if its reports are irregular, or that one is overdue.
   */
  double secondsToNextReport(int slot, long reportNanos, long frameNanos) {
    int at = slot * FIELDS;
    int tick = (int) (reportNanos >> TICK_SHIFT);
    int gap = tick - bySlot[at + REPORT_TICK];
    if (gap != 0) {
      boolean alike = Math.abs(gap - Math.abs(bySlot[at + GAP_TICKS])) <= gap / LIKENESS;
      bySlot[at + GAP_TICKS] = alike ? gap : -Math.abs(gap);
      bySlot[at + REPORT_TICK] = tick;
    }
    int steadyGap = bySlot[at + GAP_TICKS];
    double seconds =
        (steadyGap + steadyGap / LIKENESS + 1) * TICK_S - Nanos.toSeconds(frameNanos - reportNanos);
    return steadyGap > 0 && seconds > 0 ? seconds : Double.POSITIVE_INFINITY;
  }
}
