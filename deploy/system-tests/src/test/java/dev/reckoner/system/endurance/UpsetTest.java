package dev.reckoner.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.frame.Picture;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What befalls the process itself: a kill, and a step of its wall clock. */
class UpsetTest {
  private static final long DAY_NANOS = 24 * Timestamp.HOUR_NANOS;

  @Test
  void aKilledBoxStartsAgainAndRefillsFromHeartbeats() throws IOException {
    try (TriedBox tried = new TriedBox("")) {
      sendHeartbeats(tried);
      try (FrameClient client = tried.connect()) {
        client.next();
        tried.kill();
        assertThatThrownBy(() -> TriedBox.newest(client)).isInstanceOf(IOException.class);
      }
      assertThat(tried.box.adminSocket()).as("the socket that the kill leaves").exists();

      tried.restart(Map.of());

      assertThat(tried.box.figure("entities")).isZero();
      sendHeartbeats(tried);
      tried.assertWell();
    }
  }

  private static void sendHeartbeats(TriedBox tried) {
    tried.send(new Paced(100, 1000, number -> Paced.state(EntityKey.of(1, 1, 1, 1) + number)));
    tried.awaitFigure("host.cockpit.entities", 100);
  }

  @Test
  void aStepOfTheWallClockMovesNoEntityAndTimesNoneOut(@TempDir Path folder) throws IOException {
    Path library = libfaketime();
    Path offset = Files.writeString(folder.resolve("offset"), "+0d");
    try (TriedBox tried = new TriedBox("world.heartbeat_s = 600")) {
      tried.kill();
      tried.restart(
          Map.of(
              "LD_PRELOAD",
              library.toString(),
              "FAKETIME_TIMESTAMP_FILE",
              offset.toString(),
              "FAKETIME_CACHE_DURATION",
              "1",
              "FAKETIME_DONT_FAKE_MONOTONIC",
              "1",
              "FAKETIME_FORCE_MONOTONIC_FIX",
              "0"));
      sendHeartbeats(tried);
      try (FrameClient client = tried.connect()) {
        Picture picture = TriedBox.newest(client);
        long firstNanos = picture.timeNanos();
        long firstUtcNanos = picture.utcNanos();
        double firstM = picture.entities().get(0).z;

        for (int days : new int[] {1, -1}) {
          Files.move(
              Files.writeString(folder.resolve("next"), "%+dd".formatted(days)),
              offset,
              StandardCopyOption.ATOMIC_MOVE);
          TriedBox.eventually(
              () ->
                  assertThat(TriedBox.newest(client).utcNanos() - firstUtcNanos)
                      .isCloseTo(days * DAY_NANOS, within(DAY_NANOS / 24)));

          double elapsedS = Nanos.toSeconds(picture.timeNanos() - firstNanos);
          assertThat(elapsedS).isBetween(0.0, 600.0);
          assertThat(picture.size()).isEqualTo(100);
          assertThat(picture.entities().get(0).z - firstM).isCloseTo(100 * elapsedS, within(0.01));
        }
      }
      long frames = tried.box.figure("frames");
      TriedBox.eventually(() -> assertThat(tried.box.figure("frames")).isGreaterThan(frames));
      assertThat(tried.box.figure("uptime_s")).isBetween(0L, 600L);
      tried.assertWell();
    }
  }

  private static Path libfaketime() {
    Optional<Path> found =
        Stream.of("aarch64", "x86_64")
            .map(
                machine ->
                    Path.of("/usr/lib/" + machine + "-linux-gnu/faketime/libfaketimeMT.so.1"))
            .filter(Files::exists)
            .findFirst();
    Needs.that(found.isPresent(), "the package libfaketime");
    return found.orElseThrow();
  }
}
