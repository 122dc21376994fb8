package dev.reckoner.sim.hostmodel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.capture.CaptureReader;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Greeting;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.sim.report.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class UnfinishedPosesTest {
  private static List<Number> pose(HostEntity e) {
    return List.of(e.x, e.y, e.z, e.vx, e.vy, e.vz, e.psi, e.theta, e.phi);
  }

  @ParameterizedTest
  @EnumSource
  void aPoseFinishedNowAndThenIsThatOfAHostWhichFinishesThemAll(
      Coordinates axes, @TempDir Path folder) {
    Path file = folder.resolve("traffic.pcap");
    Console.run("traffic --entities 100 --seconds 20 --json --out", file).json();
    FrameSettings usual = FrameSettings.DEFAULT;
    FrameSettings settings =
        new FrameSettings(60, axes, usual.origin(), 0, usual.snapM(), usual.interest());
    Box box = new Box(BoxSettings.DEFAULT);
    PictureSink eager = new PictureSink(picture -> {});
    PictureSink lazy = new PictureSink(picture -> {}).withUnfinishedPoses();
    box.greet(box.addFrameHost("eager", settings, eager, 0), Greeting.compact(), 0);
    box.greet(box.addFrameHost("lazy", settings, lazy, 0), Greeting.compact(), 0);
    VirtualRun run = new VirtualRun(box);
    Picture picture = lazy.picture();
    Random random = new Random(1);
    int compared = 0;
    try (CaptureReader capture = CaptureReader.open(file)) {
      while (capture.next()) {
        run.receiveFromLan(capture);
        List<HostEntity> all = eager.picture().entities();
        if (!all.isEmpty()) {
          HostEntity expected = all.get(random.nextInt(all.size()));
          HostEntity entity = picture.find(expected.key).orElseThrow();
          picture.finishPose(entity);
          assertThat(pose(entity)).isEqualTo(pose(expected));
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(1000);
  }
}
