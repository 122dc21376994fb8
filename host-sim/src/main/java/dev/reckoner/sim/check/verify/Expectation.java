package dev.reckoner.sim.check.verify;

import java.util.function.Supplier;

/** One thing that a scenario expects, which becomes one test case. */
interface Expectation {
  /** In place of a host's name. No host may have it. */
  String THE_BOX = "(box)";

  String host();

  /** Starts to watch a run that is about to begin. The supplier judges it once it has ended. */
  Supplier<Judgement> watch(Trial trial);
}
