package dev.reckoner.frame;

import java.io.IOException;

/** What came over the frame link is not a frame that this code can read. */
public final class BadFrameException extends IOException {
  private static final long serialVersionUID = 1;

  public BadFrameException(String what) {
    super("not a valid frame: " + what);
  }
}
