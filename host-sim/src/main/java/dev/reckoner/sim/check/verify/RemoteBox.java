package dev.reckoner.sim.check.verify;

import dev.reckoner.client.FrameClient;
import dev.reckoner.config.Config;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Pdu;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.hostmodel.Audience;
import dev.reckoner.sim.hostmodel.FrameReadingHost;
import dev.reckoner.sim.hostmodel.UnmodifiedHost;
import dev.reckoner.sim.report.Numbers;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A real box, in real time. One thread sends the traffic and plays every host. */
final class RemoteBox implements BoxUnderTest {
  private static final long POLL_NANOS = Nanos.MILLISECOND / 2;
  private static final long NOTICEABLE_DELAY_NANOS = 50 * Nanos.MILLISECOND;
  private static final int RECEIVE_BUFFER_BYTES = 4 << 20;

  /** So that a flood from the box cannot keep the run from ending. */
  private static final int MOST_READS_PER_POLL = 4096;

  private static final class DisPort {
    final UnmodifiedHost host;
    final DatagramChannel socket;

    /**
     * Whatever is read next arrived after this. It keeps this PC's pauses from bunching packets.
     */
    long emptyAtNanos;

    DisPort(UnmodifiedHost host, DatagramChannel socket) {
      this.host = host;
      this.socket = socket;
    }
  }

  private final List<Closeable> opened = new ArrayList<>();
  private final List<DisPort> disPorts = new ArrayList<>();
  private final Map<FrameReadingHost, FrameClient> frameClients = new LinkedHashMap<>();
  private final Set<String> stalled = new HashSet<>();
  private final List<String> notes = new ArrayList<>();
  private final ByteBuffer received = ByteBuffer.allocate(Pdu.MAX_DATAGRAM_BYTES);
  private final InetSocketAddress lanAddress;
  private final DatagramChannel lan;
  private final long startNanos;
  private @Nullable TelemetryFeed telemetry;
  private long polledAtNanos;
  private long worstDelayNanos;

  RemoteBox(Target target, VerifyScenario scenario, Audience audience, TelemetryLog log)
      throws IOException {
    Config config = scenario.config();
    lanAddress = target.lanAddress(config);
    lan = openUdp().setOption(StandardSocketOptions.SO_BROADCAST, true);
    try {
      if (scenario.needsTelemetry() && config.mqtt().broker() != null) {
        telemetry = new TelemetryFeed(config, log);
        opened.add(telemetry);
      }
      for (int i = 0; i < config.framePorts().size(); i++) {
        if (scenario.involves(config.framePorts().get(i).name())) {
          connect(
              audience.frameHosts().get(i), target.addressOf(config.framePorts().get(i).listen()));
        }
      }
      for (int i = 0; i < config.disHosts().size(); i++) {
        if (scenario.involves(config.disHosts().get(i).name())) {
          listen(audience.disHosts().get(i), config.disHosts().get(i).sendTo());
          for (Config.Route radio : config.disHosts().get(i).routes()) {
            listen(audience.disHosts().get(i), radio.sendTo());
          }
        }
      }
    } catch (IOException | BadInputException e) {
      close();
      throw e;
    }
    startNanos = System.nanoTime();
  }

  private DatagramChannel openUdp() throws IOException {
    DatagramChannel socket = DatagramChannel.open(StandardProtocolFamily.INET);
    opened.add(socket);
    return socket;
  }

  private void connect(FrameReadingHost host, InetSocketAddress address) throws IOException {
    try {
      FrameClient client = FrameClient.connect(address);
      opened.add(client::close);
      client.onFrameLength(bytes -> host.load().addFrame(bytes, nowNanos()));
      frameClients.put(host, client);
    } catch (IOException e) {
      throw new IOException(
          "no frame port for "
              + host.name()
              + " at "
              + Addresses.format(address)
              + ": "
              + e.getMessage(),
          e);
    }
  }

  private void listen(UnmodifiedHost host, InetSocketAddress address) throws IOException {
    String failure =
        "cannot stand in for "
            + host.name()
            + " at "
            + Addresses.format(address)
            + ", which must be a free port of this computer: ";
    if (address.getAddress().isMulticastAddress()) {
      throw new IOException(failure + "it is a multicast group");
    }
    try {
      DatagramChannel socket =
          openUdp().setOption(StandardSocketOptions.SO_RCVBUF, RECEIVE_BUFFER_BYTES).bind(address);
      socket.configureBlocking(false);
      disPorts.add(new DisPort(host, socket));
    } catch (IOException e) {
      throw new IOException(failure + e.getMessage(), e);
    }
  }

  private long nowNanos() {
    return System.nanoTime() - startNanos;
  }

  @Override
  public void runUntil(long nanos) throws IOException {
    long leftNanos;
    do {
      if (nowNanos() - polledAtNanos >= POLL_NANOS) {
        poll();
        polledAtNanos = nowNanos();
      }
      leftNanos = nanos - nowNanos();
      LockSupport.parkNanos(Math.min(leftNanos, POLL_NANOS));
    } while (leftNanos > 0);
  }

  private void poll() throws IOException {
    for (DisPort port : disPorts) {
      read(port);
    }
    frameClients
        .entrySet()
        .removeIf(
            entry ->
                !stalled.contains(entry.getKey().name())
                    && !read(entry.getKey(), entry.getValue()));
    if (telemetry != null) {
      telemetry.drain(startNanos);
    }
  }

  private void read(DisPort port) throws IOException {
    for (int reads = 0; reads < MOST_READS_PER_POLL; reads++) {
      long askedAtNanos = nowNanos();
      if (port.socket.receive(received.clear()) == null) {
        port.emptyAtNanos = askedAtNanos;
        return;
      }
      port.host.receive(received.array(), 0, received.position(), port.emptyAtNanos, nowNanos());
    }
  }

  /** False once the connection has ended. */
  private boolean read(FrameReadingHost host, FrameClient client) {
    try {
      for (int reads = 0; reads < MOST_READS_PER_POLL && client.poll(0); reads++) {
        host.receive(client.picture(), nowNanos());
      }
      return true;
    } catch (IOException e) {
      notes.add(
          host.name()
              + " lost the box at "
              + Numbers.brief(Nanos.toSeconds(nowNanos()))
              + " s: "
              + e.getMessage());
      return false;
    }
  }

  @Override
  public void receive(DatagramStream datagram, LongConsumer onSend) throws IOException {
    // The box is not to blame for the time that this computer took to send.
    onSend.accept(nowNanos());
    try {
      lan.send(ByteBuffer.wrap(datagram.data(), datagram.offset(), datagram.length()), lanAddress);
    } catch (IOException e) {
      throw new IOException(
          "cannot send to " + Addresses.format(lanAddress) + ": " + e.getMessage(), e);
    }
    worstDelayNanos = Math.max(worstDelayNanos, nowNanos() - datagram.timeNanos());
  }

  @Override
  public void setStalled(String frameHost, boolean stall) {
    if (stall) {
      stalled.add(frameHost);
    } else {
      stalled.remove(frameHost);
    }
  }

  @Override
  public List<String> notes() {
    List<String> lines = new ArrayList<>(notes);
    if (worstDelayNanos > NOTICEABLE_DELAY_NANOS) {
      lines.add(
          "this computer sent traffic up to "
              + worstDelayNanos / Nanos.MILLISECOND
              + " ms late, which adds to the errors");
    }
    return lines;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(opened.toArray(Closeable[]::new));
  }
}
