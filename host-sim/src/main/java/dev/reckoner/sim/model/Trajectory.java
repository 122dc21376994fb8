package dev.reckoner.sim.model;

import dev.reckoner.sending.TrueState;

/** An entity's true motion, defined at every instant from time 0. Not safe between threads. */
public interface Trajectory {
  /** Fills and returns {@code into}. Cheapest when successive times move forward. */
  TrueState at(long nanos, TrueState into);
}
