package dev.reckoner.interest;

import dev.reckoner.metrics.HostFigure;

/** Why a host with a radio filter does or does not get a Signal. */
enum Hearing {
  TUNED(HostFigure.SIGNALS_TUNED, "delivered: one of this host's radios is tuned to it"),
  IN_BAND(HostFigure.SIGNALS_IN_BAND, "delivered: within radio_bands_mhz"),
  IN_RANGE(HostFigure.SIGNALS_IN_RANGE, "delivered: within radio_range_m"),
  UNKNOWN(
      HostFigure.SIGNALS_UNKNOWN,
      "delivered: no Transmitter says that it is on, so it cannot be judged"),
  HOPPING(HostFigure.SIGNALS_HOPPING, "delivered: it hops, so it cannot be judged"),
  NO_OWN_RADIOS(
      HostFigure.SIGNALS_UNJUDGED,
      "delivered: this host's own radios are not known, so follow_own_radios does not apply"),
  NO_RANGE(
      HostFigure.SIGNALS_UNJUDGED,
      "delivered: it or ownship has no known place, so radio_range_m does not apply"),
  OUT_OF_BAND(HostFigure.SIGNALS_OFF_FREQUENCY, "filtered by radio_bands_mhz"),
  NOT_TUNED(
      HostFigure.SIGNALS_OFF_FREQUENCY,
      "filtered by follow_own_radios: none of this host's radios is on and tuned to it"),
  OUT_OF_RANGE(HostFigure.SIGNALS_OUT_OF_RANGE, "filtered by radio_range_m");

  final HostFigure figure;
  final String words;

  Hearing(HostFigure figure, String words) {
    this.figure = figure;
    this.words = words;
  }

  boolean passes() {
    return this != OUT_OF_BAND && this != NOT_TUNED && this != OUT_OF_RANGE;
  }
}
