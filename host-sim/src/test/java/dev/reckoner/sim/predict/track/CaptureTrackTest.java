package dev.reckoner.sim.predict.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.report.Console;
import dev.reckoner.sim.traffic.Mix;
import dev.reckoner.sim.traffic.Traffic;
import dev.reckoner.sim.traffic.TrafficSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureTrackTest {
  @TempDir Path folder;

  private Path capture() {
    Path capture = folder.resolve("traffic.pcap");
    assertThat(
            Console.run("traffic --entities 3 --mix strike --threshold 0.1 --out", capture).exit())
        .isZero();
    return capture;
  }

  @Test
  void theTrackOfAnEntityFollowsItsTruePath() {
    TrafficSettings settings = TrafficSettings.of(3, 1, 60).withMix(Mix.parse("strike"));
    Traffic traffic = new Traffic(settings);
    long firstNanos = -1;
    while (firstNanos < 0 && traffic.next()) {
      firstNanos =
          traffic.truth().indexOf(EntityStatePdu.key(traffic.data(), 0)) == 1
              ? traffic.timeNanos()
              : -1;
    }
    Track track = new TrackFiles(warning -> {}).read(capture(), "1:2:1");
    assertThat(track.durationNanos()).isGreaterThan(50 * Nanos.SECOND);
    DoubleSummaryStatistics errorsM = new DoubleSummaryStatistics();
    for (long nanos = 0; nanos < track.durationNanos(); nanos += 77 * Nanos.MILLISECOND) {
      Vector truth = traffic.truth().at(1, firstNanos + nanos, new TrueState()).position;
      errorsM.accept(
          Math.sqrt(
              track
                  .at(nanos, new TrueState())
                  .position
                  .distanceSquaredTo(truth.x, truth.y, truth.z)));
    }
    // A turn that starts late in a long silence is spread over all of it.
    assertThat(errorsM.getMax()).isLessThan(1);
    assertThat(errorsM.getAverage()).as("within the sender's threshold").isLessThan(0.1);
  }

  @Test
  void listsTheEntitiesWhenNoneOrAStrangerIsNamed() {
    Path capture = capture();
    assertThat(Console.run("study --track", capture).refusal())
        .contains("name one entity", "1:3:1 (");
    assertThat(Console.run("study --entity 9:9:9 --track", capture).refusal())
        .contains("needs two reports", "1:3:1 (");
  }

  @Test
  void aCutCaptureIsUsedWithAWarning() throws IOException {
    Path capture = capture();
    byte[] bytes = Files.readAllBytes(capture);
    Files.write(capture, Arrays.copyOf(bytes, bytes.length - 9));
    Console run = Console.run("study --json --entity 1:1:1 --track", capture);
    assertThat(run.json().get("pdus").asInt()).isPositive();
    assertThat(run.err()).contains("cut off");
  }
}
