package dev.reckoner.recording;

/** What a recording does when it reaches its cap, or when the disk fills first. */
public enum WhenFull {
  DELETE_OLDEST,
  STOP
}
