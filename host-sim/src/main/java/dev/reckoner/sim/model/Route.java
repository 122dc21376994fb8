package dev.reckoner.sim.model;

/** A trajectory with an end: one lap of a closed path, or a recording. */
public interface Route extends Trajectory {
  long durationNanos();
}
