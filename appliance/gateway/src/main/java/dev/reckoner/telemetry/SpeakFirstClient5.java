package dev.reckoner.telemetry;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.stream.Stream;
import org.eclipse.paho.mqttv5.client.MqttAsyncClient;
import org.eclipse.paho.mqttv5.client.MqttConnectionOptions;
import org.eclipse.paho.mqttv5.client.internal.NetworkModule;
import org.eclipse.paho.mqttv5.client.persist.MemoryPersistence;
import org.eclipse.paho.mqttv5.common.MqttException;

/** Paho's MQTT 5 client, behind a {@link SpeakFirstGate}. */
final class SpeakFirstClient5 extends MqttAsyncClient {
  SpeakFirstClient5(String url, String clientId) throws MqttException {
    super(url, clientId, new MemoryPersistence());
  }

  @Override
  protected NetworkModule[] createNetworkModules(String url, MqttConnectionOptions options)
      throws MqttException {
    return Stream.of(super.createNetworkModules(url, options))
        .map(Gated::new)
        .toArray(NetworkModule[]::new);
  }

  private static final class Gated implements NetworkModule {
    private final NetworkModule network;
    private final SpeakFirstGate gate = new SpeakFirstGate();

    Gated(NetworkModule network) {
      this.network = network;
    }

    @Override
    public void start() throws IOException, MqttException {
      network.start();
    }

    @Override
    public InputStream getInputStream() throws IOException {
      return gate.guard(network.getInputStream());
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
      return gate.watch(network.getOutputStream());
    }

    @Override
    public void stop() throws IOException {
      gate.open();
      network.stop();
    }

    @Override
    public String getServerURI() {
      return network.getServerURI();
    }
  }
}
