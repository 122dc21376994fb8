package dev.reckoner.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.Pdu;
import dev.reckoner.sim.faults.Wire;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Frame hosts that misbehave toward a live box. */
class BadHostTest {
  private static final int DATA = 20;
  private static final int MAX_HOSTS = 3;

  @Test
  void aHostThatNeverReadsIsDroppedAndAnotherMissesNothing() throws IOException {
    try (TriedBox tried = new TriedBox("");
        Socket deaf = open(tried);
        FrameClient reader = tried.connect()) {
      tried.awaitFigure("frame_hosts", 2);

      // Each round waits for the reader, so that only the deaf host falls behind.
      for (long serial = 0; tried.box.figure("frame_hosts_dropped") == 0; ) {
        assertThat(serial).as("PDUs sent").isLessThan(2000);
        long first = serial;
        long end = first + tried.send(new Paced(3, 1000, number -> largePdu(first + number)));
        while (serial < end) {
          for (byte[] pdu : reader.next().pdus()) {
            assertArrayEquals(largePdu(serial++), pdu);
          }
        }
      }

      tried.awaitFigure("frame_hosts", 1);
      TriedBox.eventually(
          () ->
              assertThat(tried.box.log())
                  .anyMatch(line -> line.contains(":" + deaf.getLocalPort() + ": over 8 MiB")));
      tried.assertWell();
    }
  }

  private static byte[] largePdu(long serial) {
    byte[] pdu = Arrays.copyOf(Wire.other(DATA, TriedBox.PROBE, TriedBox.PROBE, serial), 60_000);
    Pdu.putLength(pdu, 0, pdu.length);
    return pdu;
  }

  @Test
  void connectionsPastTheCapAreRefusedUntilOneLeaves() throws IOException {
    try (TriedBox tried = new TriedBox("frames.max_hosts = " + MAX_HOSTS);
        Socket first = open(tried);
        Socket second = open(tried)) {
      try (Socket third = open(tried)) {
        tried.awaitFigure("frame_hosts", MAX_HOSTS);
        for (int i = 0; i < 200; i++) {
          try (Socket extra = open(tried)) {
            assertThat(extra.getInputStream().read()).isEqualTo(-1);
          }
        }
        assertThat(tried.box.figure("frame_hosts_refused")).isEqualTo(200);
        for (Socket served : List.of(first, second, third)) {
          assertThat(served.getInputStream().read()).isNotNegative();
        }
      }
      tried.awaitFigure("frame_hosts", MAX_HOSTS - 1);
      tried.assertWell();
    }
  }

  @Test
  void hostsThatComeAndGoLeaveNothingBehind() throws IOException {
    try (TriedBox tried = new TriedBox("")) {
      for (int i = 0; i < 200; i++) {
        try (Socket brief = open(tried)) {
          brief.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(StandardCharsets.UTF_8));
          brief.getInputStream().readAllBytes();
        }
      }

      tried.awaitFigure("frame_hosts", 0);
      assertThat(tried.box.figure("frame_hosts_dropped")).isEqualTo(200);
      tried.assertWell();
    }
  }

  private static Socket open(TriedBox tried) throws IOException {
    Socket socket = new Socket();
    socket.setSoTimeout(60_000);
    socket.connect(tried.box.address("frames"));
    return socket;
  }
}
