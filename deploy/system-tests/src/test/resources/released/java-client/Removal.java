package dev.reckoner.feed;

/** Why a host loses an entity. */
public enum Removal {
  DEACTIVATED(1),
  TIMED_OUT(2),
  /** It left the host's interest, was shed, or became the host's own. */
  FILTERED(3);

  private final int code;

  Removal(int code) {
    this.code = code;
  }

  /** The number in a frame. */
  public int code() {
    return code;
  }
}
