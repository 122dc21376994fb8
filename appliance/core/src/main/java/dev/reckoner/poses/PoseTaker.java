package dev.reckoner.poses;

/** One host's side of a {@link View}. */
public interface PoseTaker {
  /** Whether it takes pieces, and not whole poses and moving parts. */
  boolean isCompact();

  /**
   * What it ordered is about to come: at most so many poses or pieces of at most this size, and so
   * many moving parts. It may leave the view now.
   */
  void begin(int mostPoses, int mostBytesOfOne, int mostMovingParts);

  /** Takes the records that it wants, and passes over the rest. */
  void take(Records records);

  /** The poses or pieces have all come, and any moving parts follow. */
  void endPoses();

  /**
   * An entity has come to rest in a frame that this host did not get, so it may lack the last pose.
   */
  void missedRest(int slot);

  /** If it holds the entity, it must want another piece of it. */
  void pieceExpired(int slot);

  /** Whether it holds the entity, and wants no new piece of it. */
  boolean keepsPiece(int slot);
}
