package dev.reckoner.sim.check.verify;

/**
 * How one expectation fared.
 *
 * @param expected names the test case, so it holds nothing that varies from run to run
 * @param value the figure that was judged, or NaN
 * @param found the same for people
 */
record Judgement(String host, String expected, Result result, double value, String found) {
  enum Result {
    PASS,
    FAIL,
    SKIP
  }

  static Judgement of(String host, String expected, boolean passed, double value, String found) {
    return new Judgement(host, expected, passed ? Result.PASS : Result.FAIL, value, found);
  }

  /** An expectation that the run never put to the test has not been met. */
  static Judgement untested(String host, String expected, String why) {
    return of(host, expected, false, Double.NaN, why);
  }
}
