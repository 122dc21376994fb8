package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.framefeed.FrameSink;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.testing.State;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Rig.Audit.class)
class FrameFeedTest {
  @Test
  void aNewHostGetsTheWholePicture() {
    Rig rig = new Rig();
    rig.lan(0, State.of(1).marking("PARKED").part(4107, 0.5));
    rig.at(1);
    PictureSink late = new PictureSink(picture -> {});
    rig.addFrameHost("late", set -> {}, late);
    rig.at(1.05);
    assertThat(late.picture().entities())
        .usingRecursiveComparison()
        .isEqualTo(rig.at(1.05).entities());
    assertThat(late.picture().size()).isOne();
  }

  @Test
  void onlyWhatMovesOrChangesTravels() {
    Rig rig = new Rig();
    List<Integer> lengths = new ArrayList<>();
    ByteBuffer buffer = ByteBuffer.allocate(1000).order(ByteOrder.LITTLE_ENDIAN);
    rig.addFrameHost(
        "raw",
        set -> set.frameRateHz = 1,
        new FrameSink() {
          @Override
          public boolean isBusy() {
            return false;
          }

          @Override
          public ByteBuffer buffer(int bytes) {
            return buffer;
          }

          @Override
          public void send(int bytes) {
            lengths.add(bytes);
          }

          @Override
          public void abandon(String reason) {
            throw new AssertionError(reason);
          }
        });
    rig.lan(0.5, State.of(1));
    rig.lan(0.5, State.of(2).speed(1));
    rig.lan(2.5, State.of(2).deactivated());
    rig.at(4);
    // The fourth holds one removal, and is padded to the size that the third promised.
    assertThat(lengths).containsExactly(96, 96 + 4 * 56, 96 + 56, 96 + 56, 96);
  }

  @Test
  void aSlowHostSkipsPosesButNoEventOrRemoval() {
    Rig rig = new Rig();
    rig.lan(0, State.of(1).speed(1));
    rig.lan(0, State.of(2));
    rig.at(1);
    rig.sink.setStalled(true);
    List<byte[]> fires =
        IntStream.range(0, 500)
            .mapToObj(i -> State.numbered(State.other(Pdu.FIRE, 96), i))
            .toList();
    fires.forEach(fire -> rig.lan(2, fire));
    rig.lan(3, State.of(2).deactivated());
    rig.at(5);
    rig.sink.setStalled(false);
    assertThat(rig.only(5.05).y).isCloseTo(5.05, within(1e-9));
    assertThat(rig.framePdus).containsExactlyElementsOf(fires);
    assertThat(rig.removed).hasSize(1);
    assertThat(rig.status("host.frames.frames_skipped")).isEqualTo(240L);
  }

  @Test
  void aHostTooFarBehindIsAbandonedWithTheReason() {
    Rig flooded = new Rig();
    flooded.sink.setStalled(true);
    IntStream.range(0, 1100).forEach(i -> flooded.lan(1, State.other(20, 8000)));
    assertThat(flooded.sink.abandonedBecause()).contains("8 MiB");

    Rig stalled = new Rig();
    stalled.at(100);
    stalled.sink.setStalled(true);
    stalled.at(129);
    assertThat(stalled.sink.abandonedBecause()).isNull();
    stalled.at(131);
    assertThat(stalled.sink.abandonedBecause()).contains("30 s");
  }

  @Test
  void aRequestGetsOneFrameAheadByItsLeadAndEndsTheFixedRate() {
    Rig rig = new Rig();
    rig.lan(0, State.of(1).speed(100));
    int before = rig.at(1.003).sequence();
    rig.requestFrame(7, 40 * Nanos.MILLISECOND);
    assertThat(rig.only(3).y).isCloseTo(104.3, within(1e-9));
    assertThat(rig.at(3).requestNumber()).isEqualTo(7);
    assertThat(rig.at(3).sequence()).isEqualTo(before + 1);
  }

  @Test
  void smoothingKeepsTheSpeedEvenUnderJitteredUpdates() {
    assertThat(worstSpeedError(0)).isGreaterThan(100);
    assertThat(worstSpeedError(1)).isLessThan(10);
  }

  /** For an entity at 100 m/s whose updates have no stamps and up to 40 ms of jitter. */
  private static double worstSpeedError(double smoothingS) {
    Rig rig = new Rig(set -> set.smoothingS = smoothingS);
    SplittableRandom random = new SplittableRandom(1);
    rig.lan(0, State.of(1).speed(100));
    double last = rig.only(1).y;
    double worst = 0;
    for (int frame = 61; frame < 1200; frame++) {
      if (frame % 45 == 0) {
        rig.lan(
            (frame - 0.5) / 60,
            State.of(1).at(100 * ((frame - 0.5) / 60 - random.nextDouble(0.04))).speed(100));
      }
      double y = rig.only(frame / 60.0).y;
      worst = Math.max(worst, Math.abs((y - last) * 60 - 100));
      last = y;
    }
    assertThat(last).isCloseTo(1998, within(5.0));
    return worst;
  }

  @Test
  void aSmoothedCorrectionStartsWithoutAJumpEndsExactlyAndARealJumpSnaps() {
    Rig rig =
        new Rig(
            set -> {
              set.smoothingS = 0.5;
              set.snapM = 20;
            });
    rig.lan(0, State.of(1).speed(10));
    rig.lan(0.99, State.of(1).at(15).vector(EntityStatePdu.ORIENTATION, 0.3, 0, 0));
    HostEntity entity = rig.only(1);
    assertThat(new double[] {entity.y, entity.vy, entity.psi})
        .containsExactly(new double[] {10, 10, 0}, within(1e-5));
    assertThat(rig.only(1.1).psi).isBetween(0.05f, 0.29f);
    rig.at(4);
    assertThat(new double[] {entity.y, entity.vy, entity.psi})
        .containsExactly(new double[] {15, 0, 0.3}, within(1e-6));
    rig.lan(4.01, State.of(1).at(40));
    assertThat(rig.only(4.02).y).isEqualTo(40);
  }

  @Test
  void aCorrectionIsSmoothedAlongEveryAxis() {
    Rig rig = new Rig(set -> set.smoothingS = 0.5);
    rig.lan(0, State.of(1));
    HostEntity entity = rig.only(0.9);
    double startX = entity.x;
    rig.lan(0.99, State.of(1).at(State.X0 + 2, 3, -4));

    rig.at(1);
    assertThat(new double[] {entity.x - startX, entity.y, entity.z})
        .containsExactly(new double[] {0, 0, 0}, within(1e-3));
    rig.at(4);
    assertThat(new double[] {entity.x - startX, entity.y, entity.z})
        .containsExactly(new double[] {2, 3, -4}, within(1e-3));
  }

  @Test
  void recordsPastTheLimitAreCountedAndTheirEntitiesKept() {
    Rig rig = new Rig();
    int entities = 8300;
    State state = State.of(1);
    for (int part = 0; part < 255; part++) {
      state.part(4107 + 32 * part, 0);
    }
    byte[] bytes = state.bytes();
    for (int i = 1; i <= entities; i++) {
      Bytes.putU16(bytes, EntityStatePdu.ID + 4, i);
      rig.lan(0, bytes);
    }

    assertThat(rig.status("entities")).isEqualTo((long) entities);
    assertThat(rig.count(CoreFigure.RECORDS_DROPPED))
        .isEqualTo(255L * (entities - (2 << 20) / 255));
  }
}
