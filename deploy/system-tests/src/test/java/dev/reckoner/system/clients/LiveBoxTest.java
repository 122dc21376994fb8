package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.box.BoxProcess;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The clients, and the smallest examples, against a real box. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class LiveBoxTest {
  static byte[] state(int appearance) {
    byte[] pdu = EntityStatePdu.create(7, EntityKey.of(1, 2, 3, 4), 0);
    EntityStatePdu.putLocation(pdu, EntityStatePdu.LOCATION, 6_378_137, 1.5, -2);
    EntityStatePdu.setAppearanceBits(pdu, 0, appearance);
    Marking.put(pdu, EntityStatePdu.MARKING, "ELEVEN\u001bLONG");
    return pdu;
  }

  static byte[] event(int type, int bytes) {
    byte[] pdu = new byte[bytes];
    Pdu.putHeader(pdu, 0, 7, 1, type, 2, bytes);
    return pdu;
  }

  @ParameterizedTest
  @EnumSource
  void readsAsksAndSends(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        DatagramSocket lan = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        BoxProcess box =
            BoxProcess.start(
                BoxProcess.LOOPBACK
                    + "lan.send_to = '127.0.0.1:"
                    + lan.getLocalPort()
                    + "'\nworld.stationary_heartbeat_s = 600")) {
      String port = String.valueOf(box.address("frames").getPort());
      assertThat(probe.ask("connect", port)).isEmpty();
      probe.next();
      send(lan, box, state(0));
      send(lan, box, event(Pdu.FIRE, 99));
      assertThat(probe.frameWith("pdu"))
          .contains("pdu " + HexFormat.of().formatHex(event(Pdu.FIRE, 99)))
          .anyMatch(line -> line.startsWith("entity 1 2:3:4 ELEVEN?LONG "));

      // Java has only the cockpit, which would add an entity of its own here.
      boolean hasExample = language != Probe.Language.JAVA;
      if (hasExample) {
        assertThat(
                Probe.outputOf(
                    language.command(Probe.CLIENTS, "example", "127.0.0.1", port, "2").start(), 0))
            .isEqualTo("1 entities\n  ELEVEN?LONG 6378137.000000 1.500000 -2.000000\n");
      }

      send(lan, box, state(EntityStatePdu.DEACTIVATED));
      assertThat(probe.frameWith("removed")).hasSize(2).contains("removed 1 2:3:4 1");

      assertThat(probe.ask("request", 10_000_001))
          .singleElement()
          .asString()
          .contains("within 10 s");
      assertThat(probe.ask("request", -10_000_000)).containsExactly("1");
      long behindNanos = Probe.timeNanos(probe.frameWith("frame 1 "));
      assertThat(probe.ask("request", 10_000_000)).containsExactly("2");
      assertThat(Probe.timeNanos(probe.frameWith("frame 2 ")) - behindNanos)
          .isBetween(20 * Nanos.SECOND, 60 * Nanos.SECOND);
      assertThat(probe.ask("next", 50)).isEmpty();

      assertThat(probe.ask("send", "00".repeat(Pdu.MAX_DATAGRAM_BYTES + 1)))
          .singleElement()
          .asString()
          .contains("65507");
      byte[] own = event(Pdu.DETONATION, 8001);
      assertThat(probe.ask("send", HexFormat.of().formatHex(own))).isEmpty();
      DatagramPacket heard = new DatagramPacket(new byte[9000], 9000);
      lan.receive(heard);
      assertThat(Arrays.copyOf(heard.getData(), heard.getLength())).isEqualTo(own);

      box.process().destroyForcibly().waitFor();
      assertThat(probe.next()).singleElement().asString().startsWith("error");
      assertThat(
              Probe.outputOf(
                  language
                      .command(Probe.CLIENTS, hasExample ? "example" : "cockpit", "127.0.0.1", port)
                      .start(),
                  1))
          .hasLineCount(1)
          .contains(port, "refused");
    }
  }

  static void send(DatagramSocket lan, BoxProcess box, byte[] pdu) throws IOException {
    lan.send(new DatagramPacket(pdu, pdu.length, box.address("lan")));
  }
}
