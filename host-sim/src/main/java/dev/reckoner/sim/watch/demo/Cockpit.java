package dev.reckoner.sim.watch.demo;

import dev.reckoner.dis.Cable;
import dev.reckoner.dis.Pdu;
import dev.reckoner.input.Addresses;
import dev.reckoner.net.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.IOUtils;
import org.tinylog.Logger;

/**
 * Stands in for an unmodified DIS host under a packet cap. It has a radio, and counts what it is
 * sent.
 */
final class Cockpit implements AutoCloseable {
  private static final int VOICE_PACKETS_PER_SECOND = 50;

  private final DatagramChannel socket =
      DatagramChannel.open(StandardProtocolFamily.INET).bind(Addresses.parse("127.0.0.1:0"));
  private final Selector selector = Selector.open();
  private final CockpitRadio radio = new CockpitRadio();
  private final AtomicLong cablePackets = new AtomicLong();
  private final AtomicLong wakeups = new AtomicLong();

  Cockpit() throws IOException {
    socket.configureBlocking(false).register(selector, SelectionKey.OP_READ);
    Threads.daemons("cockpit").newThread(this::count).start();
  }

  /**
   * Its table in the box's settings. The cap carries one net and the calm's heartbeats, but not the
   * storm's.
   */
  String toml(int calmEntities) {
    return """
        [[dis_host]]
        name = "cockpit"
        listen = "127.0.0.1:0"
        send_to = "127.0.0.1:%s"
        max_packets_per_second = %s
        interest.follow_own_radios = true
        """
        .formatted(
            socket.socket().getLocalPort(),
            VOICE_PACKETS_PER_SECOND + Math.max(50, calmEntities / 2));
  }

  private void count() {
    ByteBuffer datagram = ByteBuffer.allocate(Pdu.MAX_DATAGRAM_BYTES);
    try {
      while (true) {
        wakeups.addAndGet(selector.select(readable -> {}));
        while (socket.receive(datagram.clear()) != null) {
          cablePackets.addAndGet(Cable.packetsOfDatagram(datagram.position()));
          radio.hear(datagram.array(), datagram.position());
        }
      }
    } catch (IOException | ClosedSelectorException closed) {
      Logger.debug("the cockpit has closed");
    }
  }

  CockpitRadio radio() {
    return radio;
  }

  /** Tells the box what the radio is tuned to, as a radio does with each heartbeat. */
  void announceRadio(InetSocketAddress box) throws IOException {
    socket.send(ByteBuffer.wrap(CockpitRadio.transmitter()), box);
  }

  /** The packets that a cable would have carried since the last call. */
  long takeCablePackets() {
    return cablePackets.getAndSet(0);
  }

  /** The wake-ups since the last call. */
  long takeWakeups() {
    return wakeups.getAndSet(0);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(selector, socket);
  }
}
