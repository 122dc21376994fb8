package dev.reckoner.telemetry;

import dev.reckoner.config.MqttSettings;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One connection to a broker. No call waits for ever, and each failure says why in plain words. */
public interface PublishingConnection extends AutoCloseable {
  /** The broker answered that it does not take a message. The connection is still good. */
  final class RefusedException extends IOException {
    private static final long serialVersionUID = 1;

    RefusedException(String why) {
      super(why);
    }
  }

  /**
   * Connects by MQTT 5, in which a broker says when it refuses a message, or by 3.1.1 if the broker
   * has no later version. The broker sets any {@code willTopic} to offline if the connection
   * breaks.
   */
  static PublishingConnection open(
      MqttSettings settings, String clientId, @Nullable String willTopic) throws IOException {
    try {
      return Mqtt5Connection.open(settings, clientId, willTopic);
    } catch (Mqtt5Connection.NotSpokenException e) {
      return BrokerConnection.open(settings, clientId, willTopic);
    }
  }

  /** Whether {@link #publish} throws a {@link RefusedException} for each refused message. */
  boolean hearsRefusals();

  /** Returns once the broker has the message, so nothing piles up behind one that has stalled. */
  void publish(String topic, byte[] payload, boolean retained) throws IOException;

  /** Throws if the connection has been lost. */
  void check() throws IOException;

  /** Ends the connection so that the broker drops the will. */
  void sayGoodbye() throws IOException;

  /** Drops the connection, which sets off any will. */
  @Override
  void close();
}
