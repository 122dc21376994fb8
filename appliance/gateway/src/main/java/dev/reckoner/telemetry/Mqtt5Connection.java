package dev.reckoner.telemetry;

import dev.reckoner.config.MqttSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.paho.mqttv5.client.IMqttToken;
import org.eclipse.paho.mqttv5.client.MqttActionListener;
import org.eclipse.paho.mqttv5.client.MqttAsyncClient;
import org.eclipse.paho.mqttv5.client.MqttClientException;
import org.eclipse.paho.mqttv5.client.MqttConnectionOptions;
import org.eclipse.paho.mqttv5.client.persist.MemoryPersistence;
import org.eclipse.paho.mqttv5.common.MqttException;
import org.eclipse.paho.mqttv5.common.MqttMessage;
import org.eclipse.paho.mqttv5.common.packet.MqttProperties;
import org.eclipse.paho.mqttv5.common.packet.MqttReturnCode;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/** A connection by MQTT 5, in which each acknowledgement says whether the message was taken. */
final class Mqtt5Connection implements PublishingConnection {
  /** The broker turned the connection down as one does that lacks MQTT 5. */
  static final class NotSpokenException extends IOException {
    private static final long serialVersionUID = 1;

    NotSpokenException(MqttException answer) {
      super(answer);
    }
  }

  /**
   * Paho completes a message's token before it frees the message's place in flight, and calls a
   * listener only after. A burst that waited for tokens would overrun the broker's limit.
   */
  private static final class Settled implements MqttActionListener {
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();

    @Override
    public void onSuccess(IMqttToken token) {
      done.complete(true);
    }

    @Override
    public void onFailure(IMqttToken token, Throwable failure) {
      done.complete(true);
    }

    void await() {
      done.completeOnTimeout(false, Paho.ANSWER_WITHIN_S, TimeUnit.SECONDS).join();
    }
  }

  /** Such a broker says so, or answers with a code of 3.1.1 that Paho cannot read, or hangs up. */
  private static final Set<Integer> NOT_SPOKEN =
      Set.of(
          MqttReturnCode.RETURN_CODE_UNSUPPORTED_PROTOCOL_VERSION,
          MqttException.REASON_CODE_INVALID_RETURN_CODE,
          (int) MqttClientException.REASON_CODE_CONNECTION_LOST);

  private static final int FIRST_FAILURE_CODE = 0x80;

  private final MqttAsyncClient client;
  private final @Nullable String username;

  private Mqtt5Connection(MqttAsyncClient client, @Nullable String username) {
    this.client = client;
    this.username = username;
  }

  static Mqtt5Connection open(MqttSettings settings, String clientId, @Nullable String willTopic)
      throws IOException {
    Paho.silence();
    Mqtt5Connection connection = null;
    try {
      MqttConnectionOptions options = options(settings, willTopic);
      connection =
          new Mqtt5Connection(
              new MqttAsyncClient(BrokerSocket.url(settings), clientId, new MemoryPersistence()),
              settings.username());
      connection.client.connect(options).waitForCompletion(Paho.ANSWER_WITHIN_MILLIS);
      return connection;
    } catch (MqttException | IOException | IllegalArgumentException e) {
      if (connection != null) {
        connection.close();
      }
      throw e instanceof MqttException answer && NOT_SPOKEN.contains(answer.getReasonCode())
          ? new NotSpokenException(answer)
          : Paho.explained(e);
    }
  }

  private static MqttConnectionOptions options(MqttSettings settings, @Nullable String willTopic)
      throws IOException {
    MqttConnectionOptions options = new MqttConnectionOptions();
    options.setConnectionTimeout(Paho.ANSWER_WITHIN_S);
    options.setKeepAliveInterval(Paho.KEEP_ALIVE_S);
    if (willTopic != null) {
      byte[] offline = Topic.OFFLINE.getBytes(StandardCharsets.UTF_8);
      options.setWill(
          willTopic, new MqttMessage(offline, Paho.AT_LEAST_ONCE, true, new MqttProperties()));
    }
    if (settings.username() != null) {
      options.setUserName(settings.username());
      String password = settings.password();
      if (password != null) {
        options.setPassword(password.getBytes(StandardCharsets.UTF_8));
      }
    }
    options.setSocketFactory(BrokerSocket.factory(settings));
    return options;
  }

  @Override
  public boolean hearsRefusals() {
    return true;
  }

  @Override
  public void publish(String topic, byte[] payload, boolean retained) throws IOException {
    try {
      Settled settled = new Settled();
      IMqttToken sent = client.publish(topic, payload, Paho.AT_LEAST_ONCE, retained, null, settled);
      settled.await();
      // This throws the failure, or the timeout.
      sent.waitForCompletion(1);
      int code = sent.getReasonCodes()[0];
      if (code >= FIRST_FAILURE_CODE) {
        throw new RefusedException(refusal(topic, code));
      }
    } catch (MqttException e) {
      // Mosquitto refuses a large message with a code that Paho takes for an error, and hangs up
      // on.
      throw e.getReasonCode() == MqttException.REASON_CODE_INVALID_RETURN_CODE
          ? new IOException(
              "the broker refuses " + topic + "; the likely cause is its message_size_limit", e)
          : Paho.explained(e);
    }
  }

  private String refusal(String topic, int code) {
    if (code != MqttReturnCode.RETURN_CODE_NOT_AUTHORIZED) {
      return "the broker refuses %s, with MQTT reason code 0x%02x".formatted(topic, code);
    }
    if (username == null) {
      return "the broker's ACL refuses %s; mqtt.username is unset, so the broker knows the box by its certificate's name or not at all"
          .formatted(topic);
    }
    String refused =
        "the broker's ACL does not let the user %s write %s".formatted(username, topic);
    return topic.startsWith(Topic.prefix(username))
        ? refused
        : refused + "; the likely cause is that `name` differs from mqtt.username";
  }

  @Override
  public void check() throws IOException {
    if (!client.isConnected()) {
      throw new IOException(Paho.HUNG_UP);
    }
  }

  @Override
  public void sayGoodbye() throws IOException {
    try {
      client.disconnect(0).waitForCompletion(Paho.GOODBYE_MILLIS);
    } catch (MqttException e) {
      throw Paho.explained(e);
    }
  }

  @Override
  public void close() {
    try {
      client.disconnectForcibly(0, 1, false);
    } catch (MqttException e) {
      Logger.debug("closing the MQTT 5 client: {}", e.getMessage());
    }
  }
}
