package dev.reckoner.panel;

import dev.reckoner.config.Pin;

/** The panel's lines. Any call may fail with an unchecked exception. */
interface Wiring extends AutoCloseable {
  void set(Pin output, boolean high);

  boolean isButtonDown();

  /** Puts every output low and lets go of the lines. */
  @Override
  void close();
}
