package dev.reckoner.telemetry;

import dev.reckoner.input.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.logging.Level;
import org.eclipse.paho.client.mqttv3.IMqttDeliveryToken;
import org.eclipse.paho.client.mqttv3.IMqttToken;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttCallback;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.MqttMessage;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/** One connection to a broker. No call waits for ever, and each failure says why in plain words. */
public final class BrokerConnection implements AutoCloseable {
  static final int ANSWER_WITHIN_S = 4;

  private static final long ANSWER_WITHIN_MILLIS = ANSWER_WITHIN_S * 1000L;
  private static final long GOODBYE_MILLIS = 200;
  private static final int KEEP_ALIVE_S = 10;
  private static final int AT_LEAST_ONCE = 1;
  private static final int SUBSCRIPTION_REFUSED = 0x80;

  /** Paho would log to the console what it also throws. Held here, or the setting is collected. */
  private static final java.util.logging.Logger PAHO_LOG =
      java.util.logging.Logger.getLogger("org.eclipse.paho");

  private final MqttAsyncClient client;
  private volatile BiConsumer<String, byte[]> listener = (topic, payload) -> {};
  private volatile @Nullable Throwable loss;

  private BrokerConnection(MqttAsyncClient client) {
    this.client = client;
    client.setCallback(
        new MqttCallback() {
          @Override
          public void connectionLost(Throwable cause) {
            loss = cause;
          }

          @Override
          public void messageArrived(String topic, MqttMessage message) {
            listener.accept(topic, message.getPayload());
          }

          @Override
          public void deliveryComplete(IMqttDeliveryToken token) {}
        });
  }

  /** Connects. The broker sets any {@code willTopic} to offline if the connection breaks. */
  public static BrokerConnection open(
      MqttSettings settings, String clientId, @Nullable String willTopic) throws IOException {
    PAHO_LOG.setLevel(Level.OFF);
    BrokerConnection connection = null;
    try {
      MqttConnectOptions options = options(settings, willTopic);
      connection = new BrokerConnection(new SpeakFirstClient(settings.url(), clientId));
      connection.client.connect(options).waitForCompletion(ANSWER_WITHIN_MILLIS);
      return connection;
    } catch (MqttException | IOException | IllegalArgumentException e) {
      if (connection != null) {
        connection.close();
      }
      throw explained(e);
    }
  }

  private static MqttConnectOptions options(MqttSettings settings, @Nullable String willTopic)
      throws IOException {
    MqttConnectOptions options = new MqttConnectOptions();
    options.setMqttVersion(MqttConnectOptions.MQTT_VERSION_3_1_1);
    options.setConnectionTimeout(ANSWER_WITHIN_S);
    options.setKeepAliveInterval(KEEP_ALIVE_S);
    if (willTopic != null) {
      options.setWill(
          willTopic, Topic.OFFLINE.getBytes(StandardCharsets.UTF_8), AT_LEAST_ONCE, true);
    }
    if (settings.username() != null) {
      options.setUserName(settings.username());
      String password = settings.password();
      if (password != null) {
        options.setPassword(password.toCharArray());
      }
    }
    if (settings.isTls()) {
      options.setSocketFactory(Tls.sockets(settings));
    }
    return options;
  }

  /** Returns once the broker has the message, so nothing piles up behind one that has stalled. */
  public void publish(String topic, byte[] payload, boolean retained) throws IOException {
    try {
      client
          .publish(topic, payload, AT_LEAST_ONCE, retained)
          .waitForCompletion(ANSWER_WITHIN_MILLIS);
    } catch (MqttException e) {
      throw explained(e);
    }
  }

  /** Gives each message's topic and payload to {@code listener}, on one thread and in order. */
  public void subscribe(String filter, int qos, BiConsumer<String, byte[]> listener)
      throws IOException {
    this.listener = listener;
    try {
      IMqttToken subscribed = client.subscribe(filter, qos);
      subscribed.waitForCompletion(ANSWER_WITHIN_MILLIS);
      if (subscribed.getGrantedQos()[0] == SUBSCRIPTION_REFUSED) {
        throw new IOException("the broker does not let this user read " + filter);
      }
    } catch (MqttException e) {
      throw explained(e);
    }
  }

  /** Throws if the connection has been lost. */
  public void check() throws IOException {
    Throwable cause = loss;
    if (cause != null) {
      throw explained(cause);
    }
  }

  /** Ends the connection so that the broker drops the will. */
  void sayGoodbye() throws IOException {
    try {
      client.disconnect(0).waitForCompletion(GOODBYE_MILLIS);
    } catch (MqttException e) {
      throw explained(e);
    }
  }

  private static IOException explained(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String why = String.valueOf(root.getMessage());
    if (root instanceof MqttException refusal) {
      why =
          switch (refusal.getReasonCode()) {
            case MqttException.REASON_CODE_FAILED_AUTHENTICATION,
                MqttException.REASON_CODE_NOT_AUTHORIZED ->
                "the broker refused the user name or password";
            case MqttException.REASON_CODE_CLIENT_TIMEOUT ->
                "no answer in " + ANSWER_WITHIN_S + " s";
            default -> why;
          };
    } else if (root instanceof EOFException) {
      why = "the broker closed the connection";
    } else if (root instanceof UnknownHostException) {
      why = "no such host";
    } else if (root instanceof java.nio.file.FileSystemException file) {
      why = BadInputException.forFile(Path.of(String.valueOf(file.getFile())), file).getMessage();
    } else if (root instanceof java.security.GeneralSecurityException) {
      why = "the broker's certificate is not trusted: " + why;
    }
    return new IOException(why, failure);
  }

  /** Drops the connection, which sets off any will. */
  @Override
  public void close() {
    try {
      // This ends its socket and threads. Paho's close() would only clear fields that they still
      // use.
      client.disconnectForcibly(0, 1, false);
    } catch (MqttException e) {
      Logger.debug("closing the MQTT client: {}", e.getMessage());
    }
  }
}
