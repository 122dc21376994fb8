package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Picture;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.testing.Needs;
import dev.reckoner.testing.State;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What only the C client does, or does in a way of its own. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class CClientTest {
  private static final Path PROGRAMS = Needs.ROOT.resolve("deploy/system-tests/src/test/clients");

  /** Frames with every kind of record and shape of piece, whose entities and parts come and go. */
  private static final class Churn {
    private final SplittableRandom random = new SplittableRandom(1);
    private final Coordinates axes;
    private final int spacing;

    /** By slot; -1 for a free one. */
    private final int[] partCounts;

    private int sequence;
    private int entities;

    Churn(Coordinates axes, int slots, int spacing) {
      this.axes = axes;
      this.spacing = spacing;
      partCounts = new int[slots];
      Arrays.fill(partCounts, -1);
    }

    byte[] next() {
      MadeFrame frame = new MadeFrame().axes(axes).period(MockBox.PERIOD_NANOS);
      frame.pdu(State.other(Pdu.FIRE, 20)).run(4, new Fields().u8(2).to(80));
      frame.run(99, new Fields().to(12));
      for (int slot = 0; slot < partCounts.length; slot++) {
        if (random.nextInt(3) == 0) {
          change(frame, slot, slot * spacing);
        }
      }
      entities += frame.growth();
      return frame.bytes(sequence, sequence++ * 90L * Nanos.MILLISECOND, entities);
    }

    private void change(MadeFrame frame, int slot, int index) {
      if (partCounts[slot] >= 0 && random.nextInt(8) == 0) {
        frame.remove(index, slot);
        partCounts[slot] = -1;
        if (random.nextBoolean()) {
          return;
        }
      }
      int partsKnown = Math.max(0, partCounts[slot]);
      if (partCounts[slot] < 0) {
        partCounts[slot] = random.nextInt(3);
        frame.add(index, slot, "E", 0, partCounts[slot]);
      } else if (random.nextInt(3) == 0) {
        partCounts[slot] = random.nextInt(6);
        frame.change(index, slot, "E", sequence, partCounts[slot]);
      }
      move(frame, index);
      for (int number = 0; number < partCounts[slot]; number++) {
        int choice = random.nextInt(number < partsKnown ? 4 : 2);
        if (choice == 0) {
          frame.part(index, number, 4107, random.nextDouble());
        } else if (choice == 1) {
          Fields part = MadeFrame.partRecord(index, number, 4429, random.nextDouble());
          frame.run(2, part.f32(random.nextDouble(-3, 3)).u8(random.nextInt(2)).to(40));
        }
      }
    }

    /** The longitude and the angles start near where they wrap, on either side. */
    private void move(MadeFrame frame, int index) {
      double[] start = {1, random.nextDouble(179.9, 180.1) * (random.nextBoolean() ? 1 : -1), 3};
      if (random.nextInt(20) == 0) {
        frame.pose(index, start, terms(1, 1));
        return;
      }
      int position = random.nextInt(1, 7);
      int velocity = random.nextBoolean() ? 0 : random.nextInt(1, 7);
      int orientation = random.nextInt(1, 7);
      Fields piece = new Fields().u32(index).f64(start).f32(terms(position - 1 + velocity, 1));
      frame.piece(
          position, velocity, orientation, piece.f32(terms(1, 4)).f32(terms(orientation - 1, 1)));
      frame.run(3, new Fields().u32(index).f32(1).f32(terms(4, 1)));
    }

    private double[] terms(int count, double most) {
      return random.doubles(3L * count, -most, most).toArray();
    }
  }

  /** The C client sorts pieces by their shape, where the Java one treats them all alike. */
  @ParameterizedTest
  @EnumSource(names = {"ECEF", "GEODETIC"})
  void everyShapeOfPieceGivesWhatItDoesInJava(Coordinates axes) throws Exception {
    Churn churn = new Churn(axes, 32, 33);
    Picture picture = new Picture();
    try (Probe probe = new Probe(Probe.Language.C);
        MockBox box = MockBox.of(probe)) {
      for (int frame = 0; frame < 300; frame++) {
        byte[] bytes = churn.next();
        box.write(bytes);
        picture.apply(MockBox.littleEndian(bytes));
        List<String> got = Probe.after("entity", probe.next());
        List<String> right = Probe.after("entity", Probe.unsortedLinesOf(picture));
        assertThat(got).hasSameSizeAs(right).isNotEmpty();
        for (int i = 0; i < got.size(); i++) {
          assertThat(Probe.withoutReals(got.get(i))).isEqualTo(Probe.withoutReals(right.get(i)));
          double[] values = Probe.reals(right.get(i));
          double largest = Arrays.stream(values, 3, 9).map(Math::abs).max().orElseThrow();
          assertThat(Probe.reals(got.get(i)))
              .as("frame %d", frame)
              .containsExactly(values, within(2e-6 * (1 + largest)));
        }
      }
    }
  }

  @Test
  void damagedFramesPassTheSanitizers(@TempDir Path folder) throws Exception {
    Churn churn = new Churn(Coordinates.GEODETIC, 6, 200);
    Fields frames = new Fields();
    for (int frame = 0; frame < 16; frame++) {
      frames.add(churn.next());
    }
    Path file = Files.write(folder.resolve("frames"), frames.bytes());
    ProcessBuilder fuzz = Probe.Language.C.command(PROGRAMS, "fuzz", file.toString(), "1", "3000");
    fuzz.environment().remove("ASAN_OPTIONS");
    assertThat(Probe.outputOf(fuzz.start(), 0)).matches("\\d{5} applied, \\d{4} refused\n");
  }

  /** A host that keeps an array of its own would otherwise find an index that it has not filled. */
  @Test
  void aCallThatFindsOnlyStaleFramesLeavesThePictureAsItWas() throws Exception {
    try (Probe probe = new Probe(Probe.Language.C);
        MockBox box = MockBox.of(probe)) {
      Fields window = new Fields();
      for (int frame = 0; frame < 64; frame++) {
        MadeFrame arrival = new MadeFrame().add(frame, frame).flying(frame, 0);
        window.add(box.number(arrival, frame * MockBox.PERIOD_NANOS));
      }
      box.write(window.bytes());
      probe.tell("next", 200);
      probe.tell("find", "1 1:1:5");

      box.send(new MadeFrame(), 9 * Nanos.SECOND);
      assertThat(probe.next()).first().isEqualTo("frame 0 9000000000 64");
      assertThat(Probe.after("described", probe.ask("news", "-"))).hasSize(64);
    }
  }

  @Test
  void aGeodeticPoseBecomesTheSameInEcef() throws Exception {
    SplittableRandom random = new SplittableRandom(1);
    List<double[]> poses = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      poses.add(
          DoubleStream.of(90, 180, 1e5, 300, 300, 300, Math.PI, Math.PI / 2, Math.PI)
              .map(most -> most * Math.max(-1, Math.min(1, random.nextDouble(-1.1, 1.1))))
              .toArray());
    }
    Process converter = Probe.Language.C.command(PROGRAMS, "to_ecef").start();
    try (Writer input = converter.outputWriter(StandardCharsets.UTF_8)) {
      for (double[] pose : poses) {
        input.write(Arrays.toString(pose).replaceAll("[\\[,\\]]", " "));
      }
    }
    List<String> lines = Probe.outputOf(converter, 0).lines().toList();
    assertThat(lines).hasSameSizeAs(poses);
    for (int i = 0; i < poses.size(); i++) {
      double[] pose = poses.get(i);
      double[] got = Stream.of(lines.get(i).split(" ")).mapToDouble(Double::parseDouble).toArray();
      LocalFrame level = new LocalFrame().setGeodetic(pose[0], pose[1], pose[2]);
      Vector velocity = level.fromEastNorthUp(new Vector().set(pose[3], pose[4], pose[5]));
      Quaternion attitude = level.levelAttitude(new Quaternion());
      attitude.setProduct(attitude, new Quaternion().setEuler(pose[6], pose[7], pose[8]));
      assertThat(level.origin.distanceSquaredTo(got[0], got[1], got[2])).isLessThan(1e-8);
      assertThat(velocity.distanceSquaredTo(got[3], got[4], got[5])).isLessThan(1e-8);
      assertThat(attitude.angleTo(new Quaternion().setEuler(got[6], got[7], got[8])))
          .isLessThan(1e-6);
    }
  }
}
