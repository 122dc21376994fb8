package dev.reckoner.telemetry;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.stream.Stream;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.internal.NetworkModule;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;

/** Paho's MQTT 3.1.1 client, behind a {@link SpeakFirstGate}. */
final class SpeakFirstClient extends MqttAsyncClient {
  SpeakFirstClient(String url, String clientId) throws MqttException {
    super(url, clientId, new MemoryPersistence());
  }

  @Override
  protected NetworkModule[] createNetworkModules(String url, MqttConnectOptions options)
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
