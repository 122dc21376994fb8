package dev.reckoner.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.net.Transport;
import dev.reckoner.runtime.Load;
import dev.reckoner.testing.Needs;
import dev.reckoner.world.SenderTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** More than a live box is meant for. It must count what it cannot do, and then carry on. */
class FloodTest {
  private static final int SLOW_RATE = 20_000;

  @BeforeEach
  void needsTheKernelsCount() {
    Needs.that(Transport.NATIVE, "Linux, which counts the datagrams that it drops");
  }

  @Test
  void tenTimesTheRateIsAllAccountedFor() throws IOException {
    try (TriedBox tried = new TriedBox("")) {
      long sent = tried.send(new Load(20_000, 500_000, 1, Algorithm.RVW.number()));

      tried.awaitAccountOf(sent);
      assertThat(tried.box.figure("pdus_malformed")).isZero();
      assertThat(tried.box.figure("host.cockpit.entities_shed")).isPositive();
      tried.assertWell();
    }
  }

  @Test
  void whatComesWhileTheBoxIsStalledIsCountedAsDropped() throws IOException {
    try (TriedBox tried = new TriedBox("lan.receive_buffer_bytes = 65536")) {
      tried.signal("STOP");
      long sent = tried.send(new Load(1000, SLOW_RATE, 0.3, Algorithm.FPW.number()));
      tried.signal("CONT");

      tried.awaitAccountOf(sent);
      assertThat(tried.box.figure("kernel_drops")).isPositive();
      assertThat(tried.box.figure("frames_late")).isPositive();
      tried.assertWell();
    }
  }

  @Test
  void newIdsFillTheTableButDisplaceNobody() throws IOException {
    try (TriedBox tried = new TriedBox("world = { max_entities = 5000, heartbeat_s = 600 }")) {
      tried.assertWell();
      long before = tried.box.figure("datagrams_received");
      // More than the box's history of refused IDs holds, too.
      long sent =
          tried.send(
              new Paced(
                  100_000, 100_000, number -> Paced.state(EntityKey.of(1, 1, 1, 0) + number)));

      tried.awaitAccountOf(before + sent);
      assertThat(tried.box.figure("entities")).isEqualTo(5000);
      assertThat(tried.box.figure("pdus_table_full"))
          .isEqualTo(sent - tried.box.figure("kernel_drops") - 4999);
      try (FrameClient client = tried.connect()) {
        assertThat(client.next().entities())
            .hasSize(5000)
            .anyMatch(entity -> entity.key == TriedBox.PROBE);
      }
      tried.assertWell();
    }
  }

  @Test
  void newSendersFillTheirTableButStarveNoEntity() throws IOException {
    try (TriedBox tried = new TriedBox("world.heartbeat_s = 1")) {
      long sent =
          tried.send(
              new Paced(
                  SLOW_RATE,
                  SLOW_RATE,
                  number -> Paced.state(EntityKey.of(1, 1, (int) number, 1))));

      tried.awaitAccountOf(sent);
      assertThat(tried.box.figure("senders")).isLessThanOrEqualTo(SenderTable.MAX_SENDERS);
      assertThat(tried.box.figure("senders_refused")).isPositive();
      assertThat(tried.box.figure("entities_created")).isEqualTo(tried.box.figure("pdus_received"));
      tried.awaitFigure("entities", 0);
      TriedBox.eventually(
          () -> assertThat(tried.box.figure("senders")).isLessThan(SenderTable.MAX_SENDERS));
      tried.assertWell();
    }
  }

  @Test
  void junkCostsALineASecond() throws IOException {
    try (TriedBox tried = new TriedBox("")) {
      SplittableRandom random = new SplittableRandom(1);
      long sent =
          tried.send(
              new Paced(
                  SLOW_RATE,
                  SLOW_RATE,
                  number ->
                      Arrays.copyOf(Paced.state(number), random.nextInt(EntityStatePdu.BYTES))));

      tried.awaitAccountOf(sent);
      assertThat(tried.box.figure("pdus_malformed"))
          .isEqualTo(tried.box.figure("datagrams_received"));
      assertThat(tried.box.figure("entities_created")).isZero();
      TriedBox.eventually(
          () ->
              assertThat(tried.box.log())
                  .anyMatch(line -> line.contains("bad PDU from 127.0.0.1")));
      assertThat(tried.box.log())
          .filteredOn(line -> line.contains("bad PDU"))
          .hasSizeLessThanOrEqualTo(1 + tried.ageS());
      tried.assertWell();
    }
  }
}
