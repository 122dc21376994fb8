package dev.reckoner.sim.predict.study;

import dev.reckoner.sim.report.Term;

/** The words and units of the options that a study can sweep. */
final class StudyTerms {
  private StudyTerms() {}

  /** Takes an option's name with no dashes before it. */
  static Term of(String option) {
    String words = option.replace('-', ' ');
    return switch (option) {
      case "radius", "minor-radius", "straight", "threshold" -> new Term(words, "m");
      case "max-threshold" -> new Term("largest threshold", "m");
      case "speed" -> new Term(words, "m/s");
      case "orientation-threshold" -> new Term(words, "degrees");
      case "speed-scale", "heartbeat", "step" -> new Term(words, "s");
      default -> new Term(words, "");
    };
  }
}
