package dev.reckoner.sim.watch.monitor;

import dev.reckoner.net.Threads;
import io.moquette.broker.Server;
import io.moquette.broker.config.IConfig;
import io.moquette.broker.config.MemoryConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Properties;

/** An MQTT broker for the demo and the benchmark: on loopback, in memory, and open to any user. */
public final class EmbeddedBroker implements AutoCloseable {
  private final Server server = new Server();
  private final int port;

  public EmbeddedBroker() throws IOException {
    // Moquette can pick a port itself, but asking it which one races with its own threads.
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = probe.getLocalPort();
    }
    Properties settings = new Properties();
    settings.setProperty(IConfig.HOST_PROPERTY_NAME, "127.0.0.1");
    settings.setProperty(IConfig.PORT_PROPERTY_NAME, Integer.toString(port));
    settings.setProperty(IConfig.PERSISTENCE_ENABLED_PROPERTY_NAME, "false");
    settings.setProperty(
        IConfig.NETTY_MAX_BYTES_PROPERTY_NAME, Integer.toString(Fleet.MAX_MESSAGE_BYTES));
    // Left on, this reports each start to Moquette's makers.
    settings.setProperty(IConfig.ENABLE_TELEMETRY_NAME, "false");
    server.startServer(new MemoryConfig(settings));
  }

  public String url() {
    return "tcp://127.0.0.1:" + port;
  }

  @Override
  public void close() {
    // Stopping ends with two idle seconds, and there is nothing to save.
    Threads.daemons("broker-stop").newThread(server::stopServer).start();
  }
}
