package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.math.Nanos;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the clients send to the box, byte for byte as the format's tables have it. */
final class MessagesTest {
  @EachClient
  void theGreetingCarriesTheOptions(Probe.Language language) throws Exception {
    Set<Long> numbers = new HashSet<>();
    try (Probe probe = new Probe(language)) {
      for (Map.Entry<String, Integer> detail : Map.of("whole", 0, "rates", 3).entrySet()) {
        try (MockBox box = MockBox.of(probe, detail.getKey(), "name=" + "n".repeat(40))) {
          long number = box.greeting().getLong(16);
          numbers.add(number);
          assertThat(box.greeting().array())
              .isEqualTo(
                  new Fields()
                      .u32(56, 3)
                      .u16(2, detail.getValue())
                      .u32(64)
                      .i64(number)
                      .text("n".repeat(32))
                      .bytes());
        }
      }
      try (MockBox box = MockBox.of(probe)) {
        numbers.add(box.greeting().getLong(16));
        assertThat(box.greeting().getShort(10)).as("compact").isOne();
        assertThat(new String(box.greeting().array(), 24, 32, StandardCharsets.UTF_8))
            .containsIgnoringCase("probe")
            .doesNotContain("/");
      }
    }
    assertThat(numbers).hasSize(3).doesNotContain(0L);
  }

  private static byte[] description(int appearance) {
    return new Fields()
        .u32(72, 5)
        .u8(2, 9)
        .u16(1, 2, 3)
        .u32(appearance, 6)
        .type(1, 2, 300, 4, 5, 6, 7)
        .type(8, 9, 301, 10, 11, 12, 13)
        .text("ELEVEN-LONG")
        .to(52)
        .u8(8, 6)
        .to(56)
        .f32(0.5, 2, 4)
        .to(72)
        .bytes();
  }

  @EachClient
  void aDescriptionGoesOnlyWhenItIsNewOrHasChanged(Probe.Language language) throws Exception {
    String pose =
        "1:2:3 1.5,-2,3e6 exercise=9 time_ns=77 orientation=0.25,0.5,-1 velocity=4,5,6"
            + " acceleration=7,8,9 angular_velocity=1,2,3 parts=4107:0.5,4429:-0.25";
    byte[] poseBytes =
        new Fields()
            .u32(120, 6)
            .u8(7, 9)
            .u16(1, 2, 3)
            .i64(77)
            .f64(1.5, -2, 3e6)
            .f32(0.25, 0.5, -1, 4, 5, 6, 7, 8, 9, 1, 2, 3)
            .u32(4107)
            .f32(0.5)
            .u32(0, 4429)
            .f32(-0.25)
            .u32(0)
            .bytes();
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      probe.tell(
          "publish",
          pose
              + " force=2 appearance=8 capabilities=6 type=1:2:300:4:5:6:7"
              + " alternative_type=8:9:301:10:11:12:13 marking=ELEVEN-LONG algorithm=8"
              + " dis_version=6 threshold_m=0.5 threshold_deg=2 heartbeat_s=4");
      assertThat(box.message()).isEqualTo(description(8));
      assertThat(box.message()).isEqualTo(poseBytes);

      probe.tell("publish", pose + " force=2");
      assertThat(box.message()).isEqualTo(poseBytes);

      probe.tell("publish", pose + " appearance=24");
      assertThat(box.message()).isEqualTo(description(24));
      assertThat(box.message()).isEqualTo(poseBytes);

      probe.tell("end", "1:2:3 exercise=9");
      assertThat(box.message()).isEqualTo(new Fields().u32(16, 7).u8(0, 9).u16(1, 2, 3).bytes());
      probe.tell("publish", pose);
      assertThat(box.message()).as("a description").startsWith(72, 0, 0, 0, 5);
    }
  }

  @EachClient
  void aBarePoseGivesNoRatesAndIsTimedByTheHost(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      long startNanos = System.nanoTime();
      probe.tell("publish", "1:2:3 1,2,3");
      box.message();
      byte[] first = box.message();
      long firstNanos = MockBox.littleEndian(first).getLong(16);
      assertThat(first)
          .isEqualTo(
              new Fields()
                  .u32(96, 6)
                  .u8(0, 0)
                  .u16(1, 2, 3)
                  .i64(firstNanos)
                  .f64(1, 2, 3)
                  .to(96)
                  .bytes());
      Thread.sleep(20);
      probe.tell("publish", "1:2:3 1,2,3");
      assertThat(MockBox.littleEndian(box.message()).getLong(16) - firstNanos)
          .isBetween(19 * Nanos.MILLISECOND, System.nanoTime() - startNanos);
    }
  }

  @EachClient
  void shotsAreCountedAndHaveDefaults(Probe.Language language) throws Exception {
    String rest =
        "1:2:3 4:5:6 1,2,3 exercise=9 velocity=4,5,6 type=2:1:300:4:5:6:7 munition=7:8:9"
            + " warhead=1000 fuse=100 quantity=3 rate=600";
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      assertThat(probe.line("fire", "1:2:3 0:0:0 1,2,3")).isEqualTo("1");
      assertThat(box.message())
          .isEqualTo(
              new Fields()
                  .u32(88, 8)
                  .u8(2, 0)
                  .u16(1, 2, 3)
                  .to(28)
                  .u16(1, 0)
                  .f64(1, 2, 3)
                  .to(84)
                  .u16(1, 0)
                  .bytes());
      assertThat(probe.line("fire", rest + " range_m=1500")).isEqualTo("2");
      assertThat(box.message()).isEqualTo(shot(2, 0, 1500));
      probe.tell("detonate", rest + " event=2 result=3");
      assertThat(box.message()).isEqualTo(shot(3, 3, 0));
    }
  }

  private static byte[] shot(int kind, int result, double rangeM) {
    return new Fields()
        .u32(88, 8)
        .u8(kind, 9)
        .u16(1, 2, 3, 4, 5, 6, 7, 8, 9, 2)
        .u8(result, 0)
        .f64(1, 2, 3)
        .f32(4, 5, 6, rangeM)
        .type(2, 1, 300, 4, 5, 6, 7)
        .u16(1000, 100, 3, 600)
        .bytes();
  }

  @EachClient
  void aBadValueIsRefusedAndCostsNothing(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        MockBox box = MockBox.of(probe)) {
      for (String pose :
          List.of(
              "0:2:3 1,2,3",
              "1:65535:3 1,2,3",
              "1:2:65534 1,2,3",
              "1:2:4 nan,2,3",
              "1:2:5 1,2,3 orientation=0,inf,0",
              "1:2:6 1,2,3 velocity=0,0,nan",
              "1:2:7 1,2,3 acceleration=1e39,0,0",
              "1:2:8 1,2,3 angular_velocity=nan,0,0",
              "1:2:9 1,2,3 parts=4107:nan",
              "1:2:10 1,2,3 marking=TWELVE-LONG!",
              "1:2:11 1,2,3 dis_version=4",
              "1:2:12 1,2,3 threshold_m=-1",
              "1:2:13 1,2,3 heartbeat_s=nan")) {
        assertThat(probe.line("publish", pose)).as(pose).matches("error .{10,}");
      }
      assertThat(probe.line("fire", "1:2:3 0:0:0 1,inf,3")).startsWith("error");
      assertThat(probe.line("detonate", "1:2:3 0:0:0 1,2,3 velocity=nan,0,0 event=1 result=1"))
          .startsWith("error");
      assertThat(probe.line("end", "1:2:0")).startsWith("error");

      assertThat(probe.line("fire", "1:2:3 0:0:0 1,2,3")).isEqualTo("1");
      assertThat(box.message()).as("the first message is that Fire").startsWith(88, 0, 0, 0, 8);
    }
  }
}
