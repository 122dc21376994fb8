package dev.reckoner.memory;

/** Ends the making of a frame whose host was evicted for want of a buffer. Others can go on. */
public final class FrameAbortedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public FrameAbortedException() {
    super("a frame's host was evicted");
  }
}
