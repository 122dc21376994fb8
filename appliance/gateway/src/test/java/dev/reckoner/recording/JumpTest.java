package dev.reckoner.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.recording.AwkwardExercise.Datagram;
import dev.reckoner.testing.State;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds a world that has jumped into a recording to one that has read all of it. */
class JumpTest {
  /** Checkpoints close together, with no state to spare that could hide a fault. */
  private static final IndexPlan BARE = new IndexPlan(1024, 0, 0);

  private static final long GROUP = Endpoint.of(0xEF01_0203, 3000);
  private static final BoxSettings SETTINGS =
      new BoxSettings(BoxSettings.DEFAULT.world().withMaxEntities(1024), 60, 0);

  @TempDir Path folder;

  /** A box that reads the folder. */
  private final class Reading implements AutoCloseable {
    private final CaptureReader capture = CaptureReader.open(folder);
    private final Box box = new Box(SETTINGS);
    private boolean more;
    private int datagrams;

    Reading(long fromNanos) {
      capture.seek(fromNanos);
      box.world().setUtcOffsetNanos(capture.startEpochNanos().orElseThrow());
      more = capture.next();
    }

    /** For each entity and emitter, what must be equal and what must be close. */
    Map<String, List<Double>> at(long nanos) {
      for (; more && capture.timeNanos() <= nanos; more = capture.next(), datagrams++) {
        box.receiveFromLan(
            capture.data(),
            capture.offset(),
            capture.length(),
            capture.source(),
            capture.timeNanos());
      }
      box.world().advance(nanos);
      Map<String, List<Double>> all = new TreeMap<>();
      EntityTable table = box.world().entities();
      Entity entity = table.newView();
      Poses pose = new Poses(1);
      for (int slot = 0; slot < table.slotLimit(); slot++) {
        if (table.isLive(slot)) {
          entity.moveTo(slot).position(nanos, pose, 0);
          List<Double> numbers = new ArrayList<>(List.of(pose.x[0], pose.y[0], pose.z[0]));
          for (int record = 0; record < entity.recordCount(); record++) {
            numbers.add((double) entity.partValue(record, nanos));
          }
          String id = EntityKey.format(entity.key());
          all.put(
              List.of(id, entity.marking(), entity.source(), entity.heardAtNanos(), entity.isHeld())
                  .toString(),
              numbers);
        }
      }
      box.world()
          .emitters()
          .table()
          .forEach(
              emitter -> {
                String pdu =
                    HexFormat.of().formatHex(emitter.pdu(), 0, Pdu.length(emitter.pdu(), 0));
                String id = EntityKey.format(emitter.owner());
                all.put(
                    List.of(id, emitter.kind(), emitter.heardAtNanos(), emitter.isHeld(), pdu)
                        .toString(),
                    List.of());
              });
      return all;
    }

    @Override
    public void close() {
      capture.close();
    }
  }

  private void record(List<Datagram> datagrams, IndexPlan plan, long maxBytes, int writers)
      throws IOException {
    for (int part = 0; part < writers; part++) {
      Allowance allowance = new Allowance(maxBytes, WhenFull.DELETE_OLDEST, () -> 1L << 21);
      try (RecordingWriter writer = new RecordingWriter(folder, "box", allowance, plan)) {
        int size = datagrams.size();
        for (Datagram next :
            datagrams.subList(size * part / writers, size * (part + 1) / writers)) {
          long nanos = AwkwardExercise.EPOCH_NANOS + next.nanos();
          writer.write(nanos, next.source(), GROUP, next.bytes(), 0, next.bytes().length);
        }
      }
    }
  }

  /** Returns the most datagrams that a jump read. */
  private int assertJumpsAgree(long[] timesNanos, long laterNanos, double toleranceM) {
    int most = 0;
    try (Reading whole = new Reading(0)) {
      for (long nanos : timesNanos) {
        try (Reading jumped = new Reading(Math.max(0, nanos - laterNanos))) {
          Map<String, List<Double>> expected = whole.at(nanos);
          Map<String, List<Double>> actual = jumped.at(nanos);
          assertThat(actual.keySet()).as("at %d ns", nanos).isEqualTo(expected.keySet());
          expected.forEach(
              (what, numbers) ->
                  assertThat(actual.get(what))
                      .as("%s at %d ns", what, nanos)
                      .usingElementComparator((a, b) -> Math.abs(a - b) <= toleranceM ? 0 : 1)
                      .isEqualTo(numbers));
          most = Math.max(most, jumped.datagrams);
        }
      }
    }
    return most;
  }

  /** {@code -DfirstSeed=1000 -Dseeds=1000} searches further. */
  static LongStream seeds() {
    long first = Long.getLong("firstSeed", 0);
    // In 1383, two Emissions differ by one in their version and by one in their system's number.
    return LongStream.concat(
        LongStream.of(1383), LongStream.range(first, first + Long.getLong("seeds", 24)));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aJumpLeavesTheWorldAsAWholeReadingDoes(long seed) throws IOException {
    List<Datagram> datagrams = new AwkwardExercise(seed).datagrams();
    SplittableRandom random = new SplittableRandom(seed);
    record(datagrams, BARE, 1L << 30, random.nextInt(1, 4));
    List<Segment> segments = Segment.allIn(folder, file -> {});
    int lost = random.nextInt(segments.size());
    Files.delete(segments.get(lost).indexFile());
    new Rebuilder(segments, BARE).rebuild(lost);
    long endNanos = datagrams.get(datagrams.size() - 1).nanos();
    long[] timesNanos = random.longs(40, 0, endNanos + 200 * Nanos.SECOND).sorted().toArray();

    int most = assertJumpsAgree(timesNanos, random.nextBoolean() ? 0 : 20 * Nanos.SECOND, 1e-4);

    assertThat(most).isLessThan(datagrams.size() / 2);
  }

  /** Aircraft that report each second, whose states are delayed by up to so much. */
  private static List<Datagram> delayed(int aircraft, int seconds, long jitterNanos) {
    SplittableRandom random = new SplittableRandom(1);
    List<Datagram> datagrams = new ArrayList<>();
    for (int step = 0; step < aircraft * seconds; step++) {
      double sentS = (double) step / aircraft;
      State state = State.of(1 + step % aircraft).stampS(sentS + 1200);
      state.at(sentS * AwkwardExercise.SPEED_M_PER_S).speed(AwkwardExercise.SPEED_M_PER_S);
      long lagNanos = (long) (jitterNanos * Math.pow(random.nextDouble(), 3));
      datagrams.add(new Datagram(Nanos.ofSeconds(sentS) + lagNanos, GROUP, state.bytes()));
    }
    datagrams.sort(Comparator.comparingLong(Datagram::nanos));
    return datagrams;
  }

  @Test
  void aJumpTakesOutTheNetworksJitterAsAWholeReadingDoes() throws IOException {
    IndexPlan plan = new IndexPlan(1 << 15, 0, IndexPlan.USUAL.datingStates());
    record(delayed(20, 300, 100 * Nanos.MILLISECOND), plan, 1L << 30, 1);

    // Left in, the jitter would put an aircraft up to 10 m out.
    assertJumpsAgree(secondsFrom(100, 300), 0, 1);
  }

  @Test
  void aStateThatCameLateStaysIgnored() throws IOException {
    List<Datagram> datagrams = new ArrayList<>(delayed(1, 400, 0));
    for (int number = 2; number < 30; number++) {
      double sentS = 10.3 * number;
      State parked = State.of(number).version(7);
      long nanos = Nanos.ofSeconds(sentS);
      datagrams.add(new Datagram(nanos, GROUP, parked.stampS(sentS + 1200).marking("NEW").bytes()));
      datagrams.add(
          new Datagram(nanos + 1, GROUP, parked.stampS(sentS + 1199.9).marking("OLD").bytes()));
    }
    datagrams.sort(Comparator.comparingLong(Datagram::nanos));
    record(datagrams, BARE, 1L << 30, 1);

    assertJumpsAgree(secondsFrom(100, 400), 0, 1e-4);
    try (Reading jumped = new Reading(350 * Nanos.SECOND)) {
      assertThat(jumped.at(350 * Nanos.SECOND).toString()).contains("NEW").doesNotContain("OLD");
    }
  }

  @Test
  void aJumpReadsLittleAndForgetsWhatWentWithTheOldestSegments() throws IOException {
    List<Datagram> datagrams = new ArrayList<>(delayed(100, 140, 0));
    datagrams.add(0, new Datagram(0, GROUP, State.of(999).version(7).bytes()));
    record(datagrams, BARE, 2_500_000, 1);

    assertThat(assertJumpsAgree(secondsFrom(5, 110), 0, 1e-4)).isLessThan(300);
  }

  private static long[] secondsFrom(int first, int end) {
    return LongStream.iterate(first, s -> s < end, s -> s + 7).map(s -> s * Nanos.SECOND).toArray();
  }
}
