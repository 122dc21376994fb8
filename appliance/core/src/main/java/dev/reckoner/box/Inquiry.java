package dev.reckoner.box;

/**
 * An operator's question that takes too long to answer between two frames. It is made on any
 * thread, and the box's thread then works through it a step at a time, while the world moves on.
 */
public interface Inquiry {
  /** How many entities or entries a step looks at. Even interpreted, that is well under a frame. */
  int STEP_SIZE = 16;

  /** Does a little more, and returns false once all is done. */
  boolean step(Box box, long nowNanos);

  /** Whether its answer so far must be taken away before the next step. */
  default boolean isFull() {
    return false;
  }
}
