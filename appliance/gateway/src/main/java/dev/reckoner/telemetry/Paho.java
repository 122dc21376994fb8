package dev.reckoner.telemetry;

import dev.reckoner.input.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.logging.Level;
import java.util.logging.Logger;

/** What Paho's two clients, for MQTT 3.1.1 and MQTT 5, have in common here. */
final class Paho {
  static final int ANSWER_WITHIN_S = 4;
  static final long ANSWER_WITHIN_MILLIS = ANSWER_WITHIN_S * 1000L;
  static final long GOODBYE_MILLIS = 200;
  static final int KEEP_ALIVE_S = 10;
  static final int AT_LEAST_ONCE = 1;

  static final String LOGIN_REFUSED = "the broker refused the user name or password";
  static final String HUNG_UP = "the broker closed the connection";
  static final String NO_ANSWER = "no answer in " + ANSWER_WITHIN_S + " s";

  /** Held here, or its setting is collected. */
  private static final Logger LOG = Logger.getLogger("org.eclipse.paho");

  private Paho() {}

  /** Paho would log to the console what it also throws. */
  static void silence() {
    LOG.setLevel(Level.OFF);
  }

  /** A failure of the network, of TLS or of a file, in plain words. */
  static IOException explained(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String why = String.valueOf(root.getMessage());
    if (root instanceof EOFException) {
      why = HUNG_UP;
    } else if (root instanceof UnknownHostException) {
      why = "no such host";
    } else if (root instanceof FileSystemException file) {
      why = BadInputException.forFile(Path.of(String.valueOf(file.getFile())), file).getMessage();
    } else if (root instanceof GeneralSecurityException) {
      why = "the broker's certificate is not trusted: " + why;
    }
    return new IOException(why, failure);
  }
}
