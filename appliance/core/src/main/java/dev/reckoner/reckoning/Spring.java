package dev.reckoner.reckoning;

/** What a critically damped spring does to an offset and its rate in one step of time. */
final class Spring {
  double decay;

  // offset' = kept·offset + pushed·rate, and rate' = pulled·offset + keptRate·rate.
  double kept;
  double pushed;
  double pulled;
  double keptRate;

  /** A negative time gives the step that undoes the positive one. */
  void set(double perSecond, double seconds) {
    decay = Math.exp(-perSecond * seconds);
    kept = (1 + perSecond * seconds) * decay;
    pushed = seconds * decay;
    pulled = -perSecond * perSecond * pushed;
    keptRate = (1 - perSecond * seconds) * decay;
  }
}
