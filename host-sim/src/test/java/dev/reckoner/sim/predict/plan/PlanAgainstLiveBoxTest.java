package dev.reckoner.sim.predict.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.config.Config;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import dev.reckoner.runtime.Gateway;
import dev.reckoner.sim.report.Console;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plans a scenario, then plays the same PDUs over UDP to a running box and counts at its hosts. */
class PlanAgainstLiveBoxTest {
  private static final int WARM_UP_S = 2;
  private static final int MEASURED_S = 5;
  private static final double COUNTED_S = MEASURED_S - 0.1;

  /** The aircraft send about 500 PDU/s, so one cap binds and the other does not. */
  private static final int[] CAPS = {300, 2000};

  @TempDir Path folder;

  @Test
  void packetRatesAtTheHostAgreeWithinFivePercent() throws Exception {
    String scenario =
        """
        warm_up_s = %d
        seconds = %d
        dead_reckoning.algorithm = "RPW"
        site = [{network = "switch"}]
        entities = [{count = 120, platform = "fighter"}]
        host = [{max_packets_per_second = %d, reckoner = true}, {max_packets_per_second = %d, reckoner = true}]
        """
            .formatted(WARM_UP_S, MEASURED_S, CAPS[0], CAPS[1]);
    Path capture = folder.resolve("lan.pcap");
    JsonNode planned =
        Console.run(
                "plan --json --capture",
                capture,
                Files.writeString(folder.resolve("plan.toml"), scenario))
            .json()
            .get("hosts");
    assertThat(Plans.figure(planned.get(0), "lan_packets_per_second"))
        .isBetween(1.3 * CAPS[0], 0.7 * CAPS[1]);

    try (Host tight = new Host();
        Host roomy = new Host();
        Gateway box =
            Gateway.start(
                Config.parse(
                    "lan.listen = '127.0.0.1:0'\nframes.listen = '127.0.0.1:0'\n"
                        + tight.toml(CAPS[0])
                        + roomy.toml(CAPS[1])))) {
      assertThat(Console.run("replay --to " + Addresses.format(box.lanAddress()), capture).exit())
          .isZero();
      assertThat(tight.packetsPerSecond())
          .isCloseTo(Plans.figure(planned.get(0), "packets_per_second"), withinPercentage(5));
      assertThat(roomy.packetsPerSecond())
          .isCloseTo(Plans.figure(planned.get(1), "packets_per_second"), withinPercentage(5));
    }
  }

  /**
   * Counts packets by their timestamps, so that this machine's own delays do not move the count.
   */
  private static final class Host implements AutoCloseable {
    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final CompletableFuture<Integer> count =
        CompletableFuture.supplyAsync(this::count, task -> new Thread(task).start());

    Host() throws SocketException {
      socket.setReceiveBufferSize(1 << 20);
    }

    String toml(int cap) {
      return "[[dis_host]]\nname = 'cap-%d'\nlisten = '127.0.0.1:0'\nsend_to = '127.0.0.1:%d'\nmax_packets_per_second = %d\n"
          .formatted(cap, socket.getLocalPort(), cap);
    }

    /** Ends at the first packet from after the time counted. */
    private int count() {
      DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
      int packets = 0;
      for (double seconds = 0; seconds < COUNTED_S; ) {
        try {
          socket.receive(packet);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        seconds =
            Nanos.toSeconds(Timestamp.nanosBetween(0, Pdu.timestamp(packet.getData(), 0)))
                - WARM_UP_S;
        packets += seconds >= 0 && seconds < COUNTED_S ? 1 : 0;
      }
      return packets;
    }

    double packetsPerSecond() throws Exception {
      return count.get(30, TimeUnit.SECONDS) / COUNTED_S;
    }

    @Override
    public void close() {
      socket.close();
    }
  }
}
