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
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.mqttv5.common.packet.MqttReturnCode;
import org.jspecify.annotations.Nullable;

/** What Paho's two clients, for MQTT 3.1.1 and MQTT 5, have in common here. */
final class Paho {
  static final int ANSWER_WITHIN_S = 4;
  static final long ANSWER_WITHIN_MILLIS = ANSWER_WITHIN_S * 1000L;
  static final long GOODBYE_MILLIS = 200;
  static final int KEEP_ALIVE_S = 10;
  static final int AT_LEAST_ONCE = 1;

  static final String HUNG_UP = "the broker closed the connection";

  /** Held here, or its setting is collected. */
  private static final Logger LOG = Logger.getLogger("org.eclipse.paho");

  private Paho() {}

  /** Paho would log to the console what it also throws. */
  static void silence() {
    LOG.setLevel(Level.OFF);
  }

  /** The failure of either client, in plain words. */
  static IOException explained(Throwable failure) {
    String why =
        switch (reasonCode(failure)) {
          case MqttException.REASON_CODE_FAILED_AUTHENTICATION,
              MqttException.REASON_CODE_NOT_AUTHORIZED,
              MqttReturnCode.RETURN_CODE_BAD_USERNAME_OR_PASSWORD,
              MqttReturnCode.RETURN_CODE_NOT_AUTHORIZED ->
              "the broker refused the user name or password";
          // Both clients give a timeout this code.
          case MqttException.REASON_CODE_CLIENT_TIMEOUT -> "no answer in " + ANSWER_WITHIN_S + " s";
          default -> rootCause(failure);
        };
    return new IOException(why, failure);
  }

  private static int reasonCode(Throwable failure) {
    if (failure instanceof org.eclipse.paho.mqttv5.common.MqttException version5) {
      return version5.getReasonCode();
    }
    return failure instanceof MqttException version3 ? version3.getReasonCode() : 0;
  }

  /** What went wrong with the network, with TLS or with a file. */
  private static @Nullable String rootCause(Throwable failure) {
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
    return why;
  }
}
