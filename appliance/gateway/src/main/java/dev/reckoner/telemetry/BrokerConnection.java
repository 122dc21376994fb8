package dev.reckoner.telemetry;

import dev.reckoner.config.MqttSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.function.BiConsumer;
import org.eclipse.paho.client.mqttv3.IMqttDeliveryToken;
import org.eclipse.paho.client.mqttv3.IMqttToken;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttCallback;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.MqttMessage;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/** A connection by MQTT 3.1.1, which every broker speaks. It can also subscribe. */
public final class BrokerConnection implements PublishingConnection {
  private static final int SUBSCRIPTION_REFUSED = 0x80;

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
    Paho.silence();
    BrokerConnection connection = null;
    try {
      MqttConnectOptions options = options(settings, willTopic);
      connection =
          new BrokerConnection(
              new MqttAsyncClient(BrokerSocket.url(settings), clientId, new MemoryPersistence()));
      connection.client.connect(options).waitForCompletion(Paho.ANSWER_WITHIN_MILLIS);
      return connection;
    } catch (MqttException | IOException | IllegalArgumentException e) {
      if (connection != null) {
        connection.close();
      }
      throw Paho.explained(e);
    }
  }

  private static MqttConnectOptions options(MqttSettings settings, @Nullable String willTopic)
      throws IOException {
    MqttConnectOptions options = new MqttConnectOptions();
    options.setMqttVersion(MqttConnectOptions.MQTT_VERSION_3_1_1);
    options.setConnectionTimeout(Paho.ANSWER_WITHIN_S);
    options.setKeepAliveInterval(Paho.KEEP_ALIVE_S);
    if (willTopic != null) {
      options.setWill(
          willTopic, Topic.OFFLINE.getBytes(StandardCharsets.UTF_8), Paho.AT_LEAST_ONCE, true);
    }
    if (settings.username() != null) {
      options.setUserName(settings.username());
      String password = settings.password();
      if (password != null) {
        options.setPassword(password.toCharArray());
      }
    }
    options.setSocketFactory(BrokerSocket.factory(settings));
    return options;
  }

  /** In this version a broker acknowledges even a message that it refuses. */
  @Override
  public boolean hearsRefusals() {
    return false;
  }

  @Override
  public void publish(String topic, byte[] payload, boolean retained) throws IOException {
    try {
      client
          .publish(topic, payload, Paho.AT_LEAST_ONCE, retained)
          .waitForCompletion(Paho.ANSWER_WITHIN_MILLIS);
    } catch (MqttException e) {
      throw Paho.explained(e);
    }
  }

  /** Gives each message's topic and payload to {@code listener}, on one thread and in order. */
  public void subscribe(String filter, int qos, BiConsumer<String, byte[]> listener)
      throws IOException {
    this.listener = listener;
    try {
      IMqttToken subscribed = client.subscribe(filter, qos);
      subscribed.waitForCompletion(Paho.ANSWER_WITHIN_MILLIS);
      if (subscribed.getGrantedQos()[0] == SUBSCRIPTION_REFUSED) {
        throw new IOException("the broker does not let this user read " + filter);
      }
    } catch (MqttException e) {
      throw Paho.explained(e);
    }
  }

  /** Returns when the broker has answered a request that changes nothing and needs no right. */
  public void ping() throws IOException {
    try {
      client.unsubscribe(Topic.prefix("+") + "ping").waitForCompletion(2000L * Paho.KEEP_ALIVE_S);
    } catch (MqttException e) {
      throw Paho.explained(e);
    }
  }

  @Override
  public void check() throws IOException {
    Throwable cause = loss;
    if (cause != null) {
      throw Paho.explained(cause);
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
      // This ends its socket and threads. Paho's close() would only clear fields that they still
      // use.
      client.disconnectForcibly(0, 1, false);
    } catch (MqttException e) {
      Logger.debug("closing the MQTT client: {}", e.getMessage());
    }
  }
}
