package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Greeting;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.interest.RadioSettings;
import dev.reckoner.interest.TypePattern;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.publish.Own;
import dev.reckoner.testing.State;
import dev.reckoner.translate.IdMap;
import dev.reckoner.translate.Translation;
import dev.reckoner.translate.TypeRule;
import dev.reckoner.world.WorldSettings;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Once the tables have grown, neither receiving nor serving hosts may make garbage. */
class AllocationTest {
  private static final int ENTITIES = 300;
  private static final long GAP_NANOS = 5 * Nanos.MILLISECOND;

  private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
  private final Box box = new Box(new BoxSettings(WorldSettings.DEFAULT, 60, 1 << 20));
  private final DatagramBatch batch = new DatagramBatch();
  private final List<byte[]> traffic = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private long nowNanos;
  private int sent;

  @Test
  void nothingIsAllocatedFromADatagramToTheHosts() {
    for (int number = 1; number <= ENTITIES; number++) {
      State state =
          State.of(number)
              .algorithm(number % 10)
              .speed(number % 7)
              .at(number * 10)
              .vector(EntityStatePdu.ANGULAR_VELOCITY, 0, 0, number % 2);
      traffic.add(number % 3 == 0 ? state.part(4107, 1.1).part(4108, 0.1).bytes() : state.bytes());
      if (number % 20 == 0) {
        traffic.addAll(
            List.of(
                state.asUpdate(),
                State.other(Pdu.FIRE, 96, "1:1:" + number),
                Emits.transmitter("1:1:" + number, 1, 240 + number / 20.0, number),
                Emits.with(State.other(Pdu.RECEIVER, 36, "1:1:" + number), 21, 1),
                Emits.with(Emits.emission("2:1:" + number, Emits.search(1)), 0, 6),
                Emits.with(Emits.emission("2:1:" + number, Emits.search(2)), 0, 6),
                Emits.voice("1:1:" + number, 1),
                Emits.iff("1:1:" + number),
                Emits.designator("1:1:" + number, "1:1:1", 10),
                Emits.emission("1:1:" + number, Emits.search(1), Emits.track(2, "1:1:1")),
                Emits.emission("1:1:" + number, Emits.off(Emits.search(2))),
                State.other(Pdu.FIRE, 96, "1:1:" + number, "1:1:1", "1:1:2")));
      }
    }
    addHosts();
    runFor(40);
    long allocated = allocatedBy(() -> runFor(10));

    assertThat(box.status(nowNanos))
        .containsEntry("pdus_malformed", 0L)
        .containsEntry("entities", (long) ENTITIES)
        .containsEntry("frame_hosts", 6L);
    assertThat(allocated).isZero();
  }

  @Test
  void norFromAPublishedPoseToTheLan() {
    FrameFeed feed = box.addFrameHost("own", FrameSettings.DEFAULT, new BlindSink(1 << 20), 0);
    ByteBuffer description =
        ByteBuffer.wrap(Own.description(1).bytes()).order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer pose =
        ByteBuffer.wrap(Own.pose(1, 0, Own.X0, 0, 0).part(4107, 0, 0).bytes())
            .order(ByteOrder.LITTLE_ENDIAN);
    box.publishing().accept(feed, Rig.SOURCE, description, 0);
    Runnable fly =
        () -> {
          for (int frame = 0; frame < 4000; frame++, nowNanos += GAP_NANOS) {
            float sway = (float) Math.sin(Nanos.toSeconds(nowNanos));
            pose.putLong(16, nowNanos)
                .putDouble(32, 100 * sway)
                .putFloat(48, sway)
                .putFloat(100, sway);
            box.publishing().accept(feed, Rig.SOURCE, pose, nowNanos);
            box.advance(nowNanos);
          }
        };

    assertThat(allocatedBy(fly)).isZero();
    assertThat(box.counters().get(CoreFigure.PDUS_PUBLISHED)).isGreaterThan(100);
  }

  /**
   * The JIT may load a class on this thread once, but the box's own garbage would be in every run.
   */
  private long allocatedBy(Runnable work) {
    long allocated = Long.MAX_VALUE;
    for (int run = 0; run < 6; run++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      work.run();
      allocated = Math.min(allocated, threads.getCurrentThreadAllocatedBytes() - before);
    }
    return allocated;
  }

  private void addHosts() {
    Setup near =
        new Setup(
            set -> {
              set.coordinates = Coordinates.GEODETIC;
              set.smoothingS = 0.5;
              set.frameHost.nearest = 100;
              set.frameHost.ownshipPosition = Setup.ORIGIN;
              set.maxPacketsPerSecond = 500;
            });
    for (FrameSettings settings :
        List.of(FrameSettings.DEFAULT, FrameSettings.DEFAULT, near.frameSettings())) {
      box.addFrameHost("frames" + box.hosts().size(), settings, new BlindSink(1 << 20), 0);
      box.greet(
          box.addFrameHost("frames" + box.hosts().size(), settings, new BlindSink(1 << 20), 0),
          new Greeting(Greeting.Detail.COMPACT_WITH_RATES, 0, 0, ""),
          0);
    }
    Setup cockpit =
        new Setup(
            set -> {
              set.disHost.ownship = "1:1:1";
              set.disHost.rangeM = 1000;
              set.disHost.threatHoldNanos = 100 * Nanos.MILLISECOND;
              set.disHost.radioBands = List.of(RadioSettings.Band.ofMhz(240, 250));
              set.disHost.radioRangeM = 100;
            });
    box.addDisHost("cockpit", cockpit.disHostSettings(), (data, at, length, nanos) -> true, 0);
    for (int version : new int[] {5, 7}) {
      Setup translated =
          new Setup(
              set ->
                  set.translation =
                      new Translation(
                          version,
                          7,
                          new IdMap(2, 1, List.of(new IdMap.SenderPair(0x0001_0001, 0x0002_0002))),
                          List.of(new TypeRule(TypePattern.parse("1"), TypePattern.parse("3"))),
                          List.of()));
      box.addDisHost(
          "dis" + version, translated.disHostSettings(), (data, at, length, nanos) -> true, 0);
    }
    box.addDisHost("dis", near.disHostSettings(), (data, at, length, nanos) -> true, 0);
  }

  private void runFor(int seconds) {
    for (long endNanos = nowNanos + seconds * Nanos.SECOND;
        nowNanos < endNanos;
        nowNanos += GAP_NANOS) {
      batch.clear();
      for (int i = 0; i < 8; i++) {
        byte[] pdu = traffic.get(sent++ % traffic.size());
        Pdu.putTimestamp(
            pdu, 0, Timestamp.of(nowNanos - random.nextLong(20 * Nanos.MILLISECOND), false));
        System.arraycopy(pdu, 0, batch.data(), batch.add(pdu.length, Rig.SOURCE), pdu.length);
      }
      box.receiveFromLan(batch, nowNanos);
      box.advance(nowNanos);
    }
  }
}
