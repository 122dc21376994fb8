package dev.reckoner.poses;

/** One host's side of a {@link View}. */
public interface PoseTaker {
  /** What it ordered is about to come, and is at most so much. It may leave the view now. */
  void begin(int mostPoses, int mostMovingParts);

  /** Takes the records of the entities that it holds, and passes over the rest. */
  void take(Records records);

  /** The poses have all come, and the moving parts follow. */
  void endPoses();

  /**
   * An entity has come to rest in a frame that this host did not get, so it may lack the last pose.
   */
  void missedRest(int slot);
}
