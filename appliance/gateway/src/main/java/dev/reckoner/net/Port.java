package dev.reckoner.net;

import dev.reckoner.config.Listen;
import java.io.IOException;

/** A listening socket that can be opened again when its link changes. Box thread only. */
public interface Port {
  Listen listen();

  void open(Link link) throws IOException;

  /**
   * Called once a second, on a thread that may read files, while any port is off loopback.
   *
   * @return whether the port must be opened again
   */
  default boolean lookAround() {
    return false;
  }

  /** Does nothing if it is not open. */
  void close();

  /** The port number, which the system picks where the setting is 0. */
  int number();
}
