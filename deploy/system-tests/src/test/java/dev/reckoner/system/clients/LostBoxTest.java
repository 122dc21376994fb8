package dev.reckoner.system.clients;

import static dev.reckoner.system.clients.MockBox.PERIOD_NANOS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.util.List;

/** The clients when the box falls silent, goes away and comes back. */
final class LostBoxTest {
  private static final String SILENT = "error the box has gone silent";

  private static void firstFrame(Probe probe, MockBox box, long periodNanos) throws IOException {
    box.send(new MadeFrame().period(periodNanos).add(0, 7).flying(0, 0), 0);
    assertThat(probe.next()).first().isEqualTo("frame 0 0 1");
  }

  /** The hosts share one wait, since it is by the wall clock. */
  @EachClient
  void silenceIsNoticedOnlyWhenAFrameIsDue(Probe.Language language) throws Exception {
    try (Probe polling = new Probe(language);
        Probe asking = new Probe(language);
        Probe idle = new Probe(language);
        Probe slow = new Probe(language);
        MockBox pollingBox = MockBox.of(polling);
        MockBox askingBox = MockBox.of(asking);
        MockBox idleBox = MockBox.of(idle);
        MockBox slowBox = MockBox.of(slow)) {
      firstFrame(slow, slowBox, 10 * Nanos.SECOND);
      firstFrame(idle, idleBox, PERIOD_NANOS);
      idle.line("request", 0);
      idleBox.send(new MadeFrame().answering(1), 1);
      idle.frameWith("frame 1 ");
      firstFrame(asking, askingBox, PERIOD_NANOS);
      asking.line("request", 0);
      long startNanos = System.nanoTime();
      firstFrame(polling, pollingBox, PERIOD_NANOS);

      List<String> reply = List.of();
      while (reply.isEmpty()) {
        Thread.sleep(50);
        reply = polling.ask("next", 0);
      }

      assertThat(System.nanoTime() - startNanos).isBetween(3 * Nanos.SECOND, 20 * Nanos.SECOND);
      assertThat(reply).containsExactly(SILENT);
      assertThat(polling.line("connected", "-")).isEqualTo("0");
      assertThat(asking.next()).containsExactly(SILENT);
      slow.tell("next", 0);
      idle.tell("next", 0);
      idle.line("request", 0);
      idle.tell("next", 0);
    }
  }

  @EachClient
  void askingAnewInEachFrameDoesNotHideSilence(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      firstFrame(probe, box, PERIOD_NANOS);
      List<String> reply = List.of();
      for (int frame = 0; frame < 100 && reply.isEmpty(); frame++) {
        probe.line("request", 0);
        reply = probe.ask("next", 100);
      }
      assertThat(reply).containsExactly(SILENT);
    }
  }

  /** Lets the client run until it has connected, and takes that connection. */
  private static MockBox awaitReturn(Probe probe, ServerSocket server) throws IOException {
    do {
      probe.tell("next", 50);
    } while (probe.line("connected", "-").equals("0"));
    return new MockBox(server);
  }

  @EachClient
  void aClientThatReconnectsCarriesOnWhereItWas(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language)) {
      int port;
      ByteBuffer greeting;
      byte[] description;
      try (ServerSocket server = MockBox.listen(0)) {
        port = server.getLocalPort();
        probe.tell("connect", port + " reconnect");
        try (MockBox box = awaitReturn(probe, server)) {
          greeting = box.greeting();
          firstFrame(probe, box, PERIOD_NANOS);
          probe.tell("publish", "1:2:3 1,2,3 marking=OWN");
          description = box.message();
          box.message();
          assertThat(probe.line("request", 25_000)).isEqualTo("1");
          box.message();
        }
      }

      List<String> loss = probe.next();
      assertThat(loss).hasSize(2).contains("removed 1 1:1:7 2");
      assertThat(loss.get(0)).matches("frame \\d+ \\d+ 0");
      assertThat(probe.line("connected", "-")).isEqualTo("0");
      probe.tell("next", 700);
      probe.tell("find", "1 1:1:7");
      assertThat(probe.line("publish", "1:2:3 1,2,3")).isEqualTo("unsent");
      assertThat(probe.line("end", "1:2:4")).isEqualTo("unsent");
      assertThat(probe.line("fire", "1:2:3 0:0:0 1,2,3")).isEqualTo("unsent");
      assertThat(probe.line("detonate", "1:2:3 0:0:0 1,2,3 event=1 result=1")).isEqualTo("unsent");
      assertThat(probe.line("send", "00")).isEqualTo("unsent");

      try (ServerSocket server = MockBox.listen(port);
          MockBox box = awaitReturn(probe, server)) {
        assertThat(box.greeting()).isEqualTo(greeting);
        assertThat(box.message()).isEqualTo(new Fields().u32(16, 1, 1, 25_000).bytes());
        probe.tell("publish", "1:2:3 1,2,3");
        assertThat(box.message()).isEqualTo(description);
        box.send(new MadeFrame().answering(1).add(0, 8).flying(0, 0), 5);
        assertThat(probe.next()).hasSize(2).first().isEqualTo("frame 1 5 1");
        assertThat(probe.ask("news", "-")).containsExactly("sequence 0", "described 1 1:1:8");
      }
    }
  }

  @EachClient
  void aClientThatReconnectsWaitsForABoxThatIsNotThereYet(Probe.Language language)
      throws Exception {
    int port;
    try (ServerSocket free = MockBox.listen(0)) {
      port = free.getLocalPort();
    }
    try (Probe probe = new Probe(language)) {
      assertThat(probe.line("connect", port)).startsWith("error").containsIgnoringCase("refused");
      probe.tell("connect", port + " reconnect");
      assertThat(probe.next()).containsExactly("frame 0 0 0");
      probe.tell("next", 0);
      assertThat(probe.line("connected", "-")).isEqualTo("0");
      try (ServerSocket server = MockBox.listen(port);
          MockBox box = awaitReturn(probe, server)) {
        firstFrame(probe, box, PERIOD_NANOS);
      }
    }
  }
}
