package dev.reckoner.recording;

/**
 * How much an index holds. This trades its size against the time of a jump, and is no part of the
 * format.
 *
 * @param entryEveryBytes a jump reads about this much in full
 * @param recordBytesPerPlace checkpoints are spaced so that each place stands for this much
 * @param datingStates so many states, shared among the moving entities, are kept to show how long
 *     the last ones took to arrive
 */
record IndexPlan(int entryEveryBytes, int recordBytesPerPlace, int datingStates) {
  static final IndexPlan USUAL = new IndexPlan(8 << 20, 32 * Long.BYTES, 32_768);
}
