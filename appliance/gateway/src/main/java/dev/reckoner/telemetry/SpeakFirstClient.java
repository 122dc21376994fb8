package dev.reckoner.telemetry;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.internal.NetworkModule;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;

/**
 * Paho, made to read nothing until it has written. As it comes, it polls until it sees its reader
 * running, so a peer that hangs up at once (a tunnel to a dead broker, a refused certificate)
 * leaves a thread polling for ever, one more for each attempt.
 */
final class SpeakFirstClient extends MqttAsyncClient {
  SpeakFirstClient(String url, String clientId) throws MqttException {
    super(url, clientId, new MemoryPersistence());
  }

  @Override
  protected NetworkModule[] createNetworkModules(String url, MqttConnectOptions options)
      throws MqttException {
    return Stream.of(super.createNetworkModules(url, options))
        .map(Gate::new)
        .toArray(NetworkModule[]::new);
  }

  private static final class Gate implements NetworkModule {
    private final NetworkModule network;
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();

    Gate(NetworkModule network) {
      this.network = network;
    }

    @Override
    public void start() throws IOException, MqttException {
      network.start();
    }

    @Override
    public InputStream getInputStream() throws IOException {
      return new ProxyInputStream(network.getInputStream()) {
        @Override
        protected void beforeRead(int length) {
          opened.join();
        }
      };
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
      return new ProxyOutputStream(network.getOutputStream()) {
        @Override
        protected void beforeWrite(int length) {
          opened.complete(true);
        }
      };
    }

    @Override
    public void stop() throws IOException {
      opened.complete(true);
      network.stop();
    }

    @Override
    public String getServerURI() {
      return network.getServerURI();
    }
  }
}
