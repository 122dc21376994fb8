package dev.reckoner.runtime;

import dev.reckoner.box.BoxSettings;
import dev.reckoner.client.FrameClient;
import dev.reckoner.config.Config;
import dev.reckoner.config.Listen;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.net.BoxLog;
import dev.reckoner.world.WorldSettings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.tinylog.Logger;

/**
 * Runs a private box on loopback for a moment, so that the JIT has compiled the packet and frame
 * paths before the real one listens. Interpreted, they would lose the first of a heavy stream.
 */
public final class Warmup {
  /** It ends this long after the JVM started, or after its least time on a slower machine. */
  private static final long UNTIL_UPTIME_MILLIS = 1400;

  private static final long LEAST_MILLIS = 400;

  /** The JIT must also see what only a new box does, or the real one would start by recompiling. */
  private static final int BOXES = 3;

  /** About what it takes to start and stop one. */
  private static final long START_MILLIS = 15;

  private static final int ENTITIES = 1500;
  private static final int PDUS_PER_SECOND = 40_000;
  private static final double RATE_HZ = 240;
  private static final int ODD_PDU_EVERY = 37;
  private static final Listen ANY_PORT =
      new Listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null, "");

  private Warmup() {}

  /** {@code prepare} is given each private box before it listens. */
  public static void run(Config config, Consumer<Gateway> prepare) {
    long millis =
        Math.max(
            LEAST_MILLIS, UNTIL_UPTIME_MILLIS - ManagementFactory.getRuntimeMXBean().getUptime());
    BoxLog.setMuted(true);
    try {
      for (int box = 0; box < BOXES; box++) {
        runOneBox(config, prepare, millis / BOXES - START_MILLIS);
      }
    } catch (IOException | BadInputException e) {
      Logger.warn("no warm-up, since loopback does not work: {}", e.getMessage());
    } finally {
      BoxLog.setMuted(false);
    }
    // The real box then reuses the pages of all that start-up left behind.
    System.gc();
  }

  private static void runOneBox(Config config, Consumer<Gateway> prepare, long millis)
      throws IOException {
    try (DatagramChannel socket =
            DatagramChannel.open(StandardProtocolFamily.INET).bind(ANY_PORT.address());
        Gateway gateway =
            Gateway.start(
                privateCopy(config, (InetSocketAddress) socket.getLocalAddress()), prepare)) {
      List<FrameClient> hosts = new ArrayList<>();
      try {
        for (Config.FramePort port : gateway.config().framePorts()) {
          hosts.add(FrameClient.connect(gateway.address(port.name())));
        }
        exercise(gateway, socket, hosts, millis);
      } finally {
        hosts.forEach(FrameClient::close);
      }
    }
  }

  /** The first few of the same kinds of host, since each kind has code of its own. */
  private static Config privateCopy(Config config, InetSocketAddress sink) {
    WorldSettings world = WorldSettings.DEFAULT.withMaxEntities(2 * ENTITIES);
    return new Config(
        config.name(),
        new Config.Lan(List.of(ANY_PORT), null, List.of(), 0, config.lan().receiveBufferBytes()),
        new BoxSettings(world, RATE_HZ, 1 << 18),
        config.framePorts().stream()
            .limit(3)
            .map(
                port ->
                    new Config.FramePort(
                        port.name(), ANY_PORT, port.settings().withRateHz(RATE_HZ)))
            .toList(),
        3,
        config.disHosts().stream()
            .limit(2)
            .map(
                host ->
                    new Config.DisHost(
                        host.name(),
                        List.of(ANY_PORT),
                        null,
                        sink,
                        List.of(),
                        0,
                        host.unbundle(),
                        host.settings()))
            .toList(),
        config.record(),
        config.mqtt(),
        config.panel(),
        null,
        "");
  }

  private static void exercise(
      Gateway gateway, DatagramChannel socket, List<FrameClient> hosts, long millis)
      throws IOException {
    InetSocketAddress lan = gateway.lanAddress();
    long startNanos = System.nanoTime();
    long endNanos = startNanos + millis * Nanos.MILLISECOND;
    Load load =
        new Load(ENTITIES, PDUS_PER_SECOND, millis / 1e3, IntStream.rangeClosed(0, 9).toArray());
    while (load.next() && System.nanoTime() < endNanos) {
      boolean odd = load.count() % ODD_PDU_EVERY == 0;
      socket.send(
          odd ? oddPdu(load) : ByteBuffer.wrap(load.data(), load.offset(), load.length()), lan);
      if (odd) {
        for (FrameClient host : hosts) {
          host.poll(0);
        }
        LockSupport.parkNanos(startNanos + load.timeNanos() - System.nanoTime());
      }
    }
    gateway.figures().join();
  }

  /** Code that the JIT never saw run would be compiled again when the first such PDU came. */
  private static ByteBuffer oddPdu(Load load) {
    byte[] pdu =
        Arrays.copyOfRange(
            load.data(), load.offset(), load.offset() + EntityStatePdu.recordOffset(2));
    pdu[0] = 7;
    Pdu.putLength(pdu, 0, pdu.length);
    pdu[EntityStatePdu.RECORD_COUNT] = 2;
    VariableRecord.putArticulated(pdu, EntityStatePdu.recordOffset(0), 4107, 1);
    VariableRecord.putArticulated(pdu, EntityStatePdu.recordOffset(1), 4108, 1);
    switch ((int) (load.count() / ODD_PDU_EVERY % 8)) {
      case 0 -> pdu[2] = Pdu.FIRE;
      case 1 -> pdu[2] = Pdu.SIGNAL;
      case 2 -> EntityStatePdu.setAppearanceBits(pdu, 0, EntityStatePdu.DEACTIVATED);
      case 3 -> EntityStatePdu.putVector(pdu, EntityStatePdu.VELOCITY, 0, 0, 0);
      case 4 ->
          Pdu.putTimestamp(pdu, 0, Timestamp.plus(Pdu.timestamp(pdu, 0), -100 * Nanos.MILLISECOND));
      case 5 ->
          Pdu.putEntityId(pdu, EntityStatePdu.ID, EntityKey.of(1, 2, (int) load.count() / 64, 1));
      case 6 -> pdu[0] = 6;
      default -> {}
    }
    return ByteBuffer.wrap(pdu);
  }
}
