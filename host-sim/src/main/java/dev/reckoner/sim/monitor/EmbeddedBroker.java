package dev.reckoner.sim.monitor;

import dev.reckoner.math.Nanos;
import dev.reckoner.net.Threads;
import io.moquette.broker.Server;
import io.moquette.broker.config.IConfig;
import io.moquette.broker.config.MemoryConfig;
import java.io.IOException;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;

/** An MQTT broker for the demo and the benchmark: on loopback, in memory, and open to any user. */
public final class EmbeddedBroker implements AutoCloseable {
  private final Server server = new Server();

  public EmbeddedBroker() throws IOException {
    Properties settings = new Properties();
    settings.setProperty(IConfig.HOST_PROPERTY_NAME, "127.0.0.1");
    settings.setProperty(IConfig.PORT_PROPERTY_NAME, "0");
    settings.setProperty(IConfig.PERSISTENCE_ENABLED_PROPERTY_NAME, "false");
    settings.setProperty(
        IConfig.NETTY_MAX_BYTES_PROPERTY_NAME, Integer.toString(Fleet.MAX_MESSAGE_BYTES));
    // Left on, this reports each start to Moquette's makers.
    settings.setProperty(IConfig.ENABLE_TELEMETRY_NAME, "false");
    server.startServer(new MemoryConfig(settings));
    // The port is bound by now, but another thread has yet to note its number.
    while (server.getPort() == 0) {
      LockSupport.parkNanos(Nanos.MILLISECOND);
    }
  }

  public String url() {
    return "tcp://127.0.0.1:" + server.getPort();
  }

  @Override
  public void close() {
    // Stopping ends with two idle seconds, and there is nothing to save.
    Threads.daemons("broker-stop").newThread(server::stopServer).start();
  }
}
