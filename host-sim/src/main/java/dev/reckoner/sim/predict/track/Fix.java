package dev.reckoner.sim.predict.track;

/**
 * One row of a track.
 *
 * @param values three of position, in degrees or metres, and then heading, pitch and roll in
 *     degrees; NaN where the table has none
 */
@SuppressWarnings("ArrayRecordComponent") // A million of these are mended in place.
record Fix(long nanos, double[] values) {
  static final int HEIGHT = 2;
  static final int HEADING = 3;
  static final int PITCH = 4;
  static final int ROLL = 5;
  static final int VALUES = 6;
}
