package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.frame.Coordinates;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** What the clients read from hand-made frames of version 2, sound and damaged. */
final class ReadingTest {
  private static final double[] ZERO = {0, 0, 0};
  private static final long LATER_NANOS = 2 * Nanos.SECOND;

  private static double[] entity(List<String> frame, int number) {
    return Probe.reals(Probe.after("entity 1 1:1:" + number, frame).get(0));
  }

  @EachClient
  void findsByIdAndByMarking(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      box.send(
          new MadeFrame()
              .add(0, 5, "Viper11", 0, 0)
              .flying(0, 0)
              .add(3, 6, "Viper1", 0, 0)
              .flying(3, 0)
              .add(4, 7, "ELEVEN-LONG", 0, 0)
              .flying(4, 0),
          0);
      probe.next();
      assertThat(probe.line("find", "1 1:1:6")).isEqualTo("found 1 1:1:6");
      probe.tell("find", "2 1:1:6");
      assertThat(probe.line("marked", "vIPER1")).isEqualTo("found 1 1:1:6");
      assertThat(probe.line("marked", "eleven-long")).isEqualTo("found 1 1:1:7");
      probe.tell("marked", "viper");
      probe.tell("marked", "eleven-longer");

      box.send(new MadeFrame().remove(3, 6).add(3, 8).flying(3, 0).change(0, 5, "Cobra", 0, 0), 1);
      probe.next();
      probe.tell("find", "1 1:1:6");
      probe.tell("marked", "viper1");
      probe.tell("marked", "viper11");
      assertThat(probe.line("find", "1 1:1:8")).isEqualTo("found 1 1:1:8");
      assertThat(probe.line("marked", "COBRA")).isEqualTo("found 1 1:1:5");
    }
  }

  @EachClient
  void namesDamageAndTurretAngles(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      MadeFrame frame = new MadeFrame();
      for (int damage = 0; damage < 4; damage++) {
        frame.add(damage, damage + 1, "T", ~0x18 | damage << 3, damage).flying(damage, 0);
      }
      frame.part(1, 0, 4107, 0.5).part(2, 0, 4108, 9).part(2, 1, 4429, 0.25);
      box.send(frame.part(3, 0, 4429, -0.5).part(3, 1, 4108, 9).part(3, 2, 4107, 3), 0);
      probe.next();
      assertThat(probe.line("named", "1 1:1:1")).isEqualTo("named none none none");
      assertThat(probe.line("named", "1 1:1:2"))
          .isEqualTo("named slight" + Probe.bits(0.5) + " none");
      assertThat(probe.line("named", "1 1:1:3"))
          .isEqualTo("named moderate none" + Probe.bits(0.25));
      assertThat(probe.line("named", "1 1:1:4")).isEqualTo("named destroyed" + Probe.bits(3, -0.5));
    }
  }

  /** One run of each kind, and one of a kind that no client knows. */
  private static MadeFrame everyRun() {
    return new MadeFrame()
        .axes(Coordinates.GEODETIC)
        .add(0, 1, "MOVER", 0, 2)
        .piece(
            3,
            2,
            2,
            new Fields()
                .u32(0)
                .f64(10, 179, 100)
                .f32(0.5, 1, 2, 0.25, 0, -1)
                .f32(1, 2, 3, 4, 5, 6)
                .f32(3, 0.5, -3, 0.25, 0.125, -0.5))
        .run(2, MadeFrame.partRecord(0, 0, 4107, 1).f32(0.25).to(40))
        .run(2, MadeFrame.partRecord(0, 1, 3073, 0.5).f32(0.5).u8(1).to(40))
        .run(3, new Fields().u32(0).f32(0.5, 1, 2, 3).f32(4, 5, 6, 1, 0, 0, 0, 0.5, 0))
        .run(
            4,
            new Fields()
                .u8(3, 9)
                .u16(1, 2, 3, 4, 5, 6, 7, 8, 9, 65_000)
                .u8(200, 0)
                .f64(1, 2, 3)
                .f32(4, 5, 6, 7)
                .type(2, 1, 300, 4, 5, 6, 7)
                .u16(1000, 100, 3, 600))
        .run(99, new Fields().u32(-1, -1, -1))
        .period(MockBox.PERIOD_NANOS);
  }

  @EachClient
  void evaluatesEveryKindOfRun(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe, "rates")) {
      box.send(everyRun(), 0);
      assertThat(entity(probe.next(), 1))
          .containsExactly(10, 179, 100, 1, 2, 3, 3, 0.5, -3, 1, 0.5);
      assertThat(probe.ask("news", "-"))
          .containsExactly(
              "sequence 0",
              "described 1 1:1:1",
              "shot 3 9 1:2:3 4:5:6 7:8:9 65000 200 2:1:300:4:5:6:7 1000 100 3 600"
                  + Probe.bits(1, 2, 3, 4, 5, 6, 7));

      box.send(new MadeFrame().axes(Coordinates.GEODETIC), LATER_NANOS);
      double turn = 2 * Math.PI;
      assertThat(entity(probe.next(), 1))
          .containsExactly(
              new double[] {12, -179, 100, 9, 12, 15, 3.5 - turn, 0.75, turn - 4, 1.5, 1},
              within(1e-6));
      assertThat(Probe.reals(probe.line("rates", "1 1:1:1")))
          .containsExactly(2.5, 1, 2, 3, 6, 7, 6);
      assertThat(probe.ask("news", "-")).containsExactly("sequence 1");
    }
  }

  @EachClient
  void laterRecordsEndAMotion(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      MadeFrame first = new MadeFrame();
      for (int index = 0; index < 3; index++) {
        first.add(index, index + 1, "T", 0, 1).flying(index, 0);
        first.run(2, MadeFrame.partRecord(index, 0, 4107, 0).f32(1).to(40));
      }
      box.send(first, 0);
      probe.next();
      Fields standing = new Fields().f64(5, 0, 0).f32(ZERO);
      box.send(
          new MadeFrame()
              .piece(1, 0, 1, new Fields().u32(0).add(standing.bytes()))
              .part(0, 0, 4107, 0.5)
              .remove(1, 2)
              .add(1, 9, "NEW", 0, 0)
              .piece(1, 0, 1, new Fields().u32(1).add(standing.bytes()))
              .change(2, 3, "T", 0, 0),
          Nanos.SECOND);
      probe.next();
      box.send(new MadeFrame(), LATER_NANOS);
      List<String> frame = probe.next();
      assertThat(entity(frame, 1))
          .containsExactly(new double[] {5, 0, 0, 0, 0, 0, 0, 0, 0, 0.5}, within(0.0));
      assertThat(entity(frame, 9))
          .containsExactly(new double[] {5, 0, 0, 0, 0, 0, 0, 0, 0}, within(0.0));
      assertThat(entity(frame, 3))
          .containsExactly(new double[] {200, 0, 0, 100, 0, 0, 0, 0, 0}, within(1e-9));
    }
  }

  private static List<String> afterDamage(Probe probe, Consumer<ByteBuffer> damage)
      throws IOException {
    try (MockBox box = MockBox.of(probe, "rates")) {
      byte[] frame = box.number(everyRun(), 0);
      damage.accept(MockBox.littleEndian(frame));
      box.write(frame);
      box.hangUp();
      return probe.next();
    }
  }

  @EachClient
  void refusesRunsThatDoNotFit(Probe.Language language) throws Exception {
    record Harm(String what, int at, int value) {}
    int piece = 96 + 56;
    int part = piece + 8 + 104;
    int rates = part + 2 * 48;
    int shot = rates + 64;
    int unknown = shot + 88;
    try (Probe probe = new Probe(language)) {
      for (Harm harm :
          List.of(
              new Harm("runs past the frame", 68, 1 << 15),
              new Harm("runs that are no multiple of 8", 68, unknown - piece + 4),
              new Harm("runs that end within one", 68, 64),
              new Harm("no position", piece, 1),
              new Harm("seven terms of position", piece, 1 | 7 << 8),
              new Harm("no orientation", piece + 2, 4),
              new Harm("terms that the size does not hold", piece + 2, 6 | 6 << 8),
              new Harm("more pieces than there is room for", piece + 6, 0xFFFF),
              new Harm("a piece of nobody", piece + 8, 1),
              new Harm("a piece past the index limit", piece + 10, 0xFFFF),
              new Harm("a short moving part", part + 4, 36),
              new Harm("a moving part of nobody", part + 8, 1),
              new Harm("a moving part that its entity lacks", part + 12, 2),
              new Harm("short rates", rates + 4, 52),
              new Harm("rates of nobody", rates + 8, 1),
              new Harm("a short shot", shot + 4, 76),
              new Harm("an unknown run past the frame", unknown + 6, 0xFFFF))) {
        assertThat(afterDamage(probe, frame -> frame.putChar(harm.at, (char) harm.value)))
            .as(harm.what)
            .singleElement()
            .asString()
            .startsWith("error")
            .contains("frame");
        assertThat(probe.next()).singleElement().asString().startsWith("error");
      }
    }
  }

  @EachClient
  void survivesRandomDamageToRuns(Probe.Language language) throws Exception {
    SplittableRandom random = new SplittableRandom(4);
    Set<String> outcomes = new HashSet<>();
    try (Probe probe = new Probe(language)) {
      for (int round = 0; round < 300; round++) {
        List<String> reply =
            afterDamage(
                probe,
                frame ->
                    random
                        .ints(random.nextInt(1, 8), 68, frame.limit())
                        .forEach(at -> frame.put(at, (byte) random.nextInt())));
        outcomes.add(reply.get(0).substring(0, 5));
      }
    }
    assertThat(outcomes).containsExactlyInAnyOrder("frame", "error");
  }
}
