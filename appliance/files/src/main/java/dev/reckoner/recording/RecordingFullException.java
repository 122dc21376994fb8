package dev.reckoner.recording;

import java.io.IOException;

/** The recording has reached its cap, and the user chose that it should stop there. */
public final class RecordingFullException extends IOException {
  private static final long serialVersionUID = 1;

  RecordingFullException() {
    super("the recording has reached its cap on space");
  }
}
