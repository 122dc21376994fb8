package dev.reckoner.sim.faults;

/** A chapter of a run goes through these in turn. */
enum Phase {
  /** Everything goes wrong. */
  STORM,
  /** Nothing does, and entities manoeuvre. */
  RECOVERY,
  /** Entities keep their courses, so that a right picture is an exact one. */
  STEADY
}
