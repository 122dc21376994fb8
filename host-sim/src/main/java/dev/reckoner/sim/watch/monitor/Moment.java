package dev.reckoner.sim.watch.monitor;

/**
 * One moment by two clocks.
 *
 * @param nanos by the steady clock, for timeouts
 * @param time in seconds since 1970, for the history
 */
record Moment(long nanos, double time) {
  static Moment now() {
    return new Moment(System.nanoTime(), System.currentTimeMillis() / 1e3);
  }
}
