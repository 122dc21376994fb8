package dev.reckoner.sim.watch.demo;

import dev.reckoner.input.Addresses;
import dev.reckoner.net.Threads;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import org.tinylog.Logger;

/** Stands in for an unmodified DIS host, so that the fleet page has a packet cap to show. */
final class Cockpit implements AutoCloseable {
  private final DatagramSocket socket = new DatagramSocket(Addresses.parse("127.0.0.1:0"));

  Cockpit() throws IOException {
    Threads.daemons("cockpit").newThread(this::discard).start();
  }

  /** Its table in the box's settings. The cap carries the calm's heartbeats but not the storm's. */
  String toml(int calmEntities) {
    return """
        [[dis_host]]
        name = "cockpit"
        listen = "127.0.0.1:0"
        send_to = "127.0.0.1:%s"
        max_packets_per_second = %s
        """
        .formatted(socket.getLocalPort(), Math.max(50, calmEntities / 2));
  }

  private void discard() {
    DatagramPacket packet = new DatagramPacket(new byte[1], 1);
    try {
      while (true) {
        socket.receive(packet);
      }
    } catch (IOException closed) {
      Logger.debug("the cockpit has closed");
    }
  }

  @Override
  public void close() {
    socket.close();
  }
}
