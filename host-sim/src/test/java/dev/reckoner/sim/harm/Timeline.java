package dev.reckoner.sim.harm;

import java.util.Comparator;
import java.util.PriorityQueue;

/** Virtual time in seconds, and what is to happen in it. */
final class Timeline {
  private record Step(double atS, long order, Runnable action) {}

  private final PriorityQueue<Step> steps =
      new PriorityQueue<>(Comparator.comparingDouble(Step::atS).thenComparingLong(Step::order));
  private long planned;
  private double nowS;

  double nowS() {
    return nowS;
  }

  void at(double atS, Runnable action) {
    steps.add(new Step(Math.max(atS, nowS), planned++, action));
  }

  void after(double delayS, Runnable action) {
    at(nowS + delayS, action);
  }

  void runUntil(double endS) {
    while (!steps.isEmpty() && steps.element().atS() <= endS) {
      Step step = steps.remove();
      nowS = step.atS();
      step.action().run();
    }
  }
}
