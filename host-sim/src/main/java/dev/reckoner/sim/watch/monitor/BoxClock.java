package dev.reckoner.sim.watch.monitor;

/** Turns a box's times into the monitor's. A board with no battery can be days out. */
final class BoxClock {
  private static final double NEAR_ENOUGH_S = 2;

  /** Messages that were held up also look like a slow clock, but not for this many in a row. */
  private static final int READINGS_TO_BELIEVE = 20;

  private double behindS;
  private int doubted;

  void observe(BoxRun run, boolean isNewRun) {
    double seenS = run.heardAt() - run.boxTime();
    if (isNewRun || seenS < behindS + NEAR_ENOUGH_S || ++doubted > READINGS_TO_BELIEVE) {
      behindS = Math.abs(seenS) < NEAR_ENOUGH_S ? 0 : seenS;
      doubted = 0;
    }
  }

  /** A time that cannot be right, or that is too old to keep, becomes {@code now}. */
  double toMonitorTime(double boxTime, double now) {
    double time = boxTime + behindS;
    return time > now || time < now - HistoryStore.KEPT_S ? now : time;
  }
}
