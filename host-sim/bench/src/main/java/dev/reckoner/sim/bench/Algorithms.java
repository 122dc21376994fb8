package dev.reckoner.sim.bench;

import java.util.stream.IntStream;

/** The dead-reckoning algorithms among which a benchmark's entities are shared out. */
public enum Algorithms {
  FPW("algorithm 2", 2),
  RVW("algorithm 4", 4),
  RVB("algorithm 8", 8),
  ALL_NINE("all nine, shuffled", 0);

  final String label;
  private final int number;

  Algorithms(String label, int number) {
    this.label = label;
    this.number = number;
  }

  int[] numbers() {
    return this == ALL_NINE ? IntStream.rangeClosed(1, 9).toArray() : new int[] {number};
  }
}
