package dev.reckoner.sim.bench;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.DeadReckoner;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Dead reckoning alone, with Euler angles out. */
final class ReckonBench {
  static final int[] ALL_NINE = IntStream.rangeClosed(1, 9).toArray();

  private static final int ENTITIES = 10_000;
  private static final long FRAME_NANOS = Nanos.SECOND / 60;

  private final Motion[] motions = new Motion[ENTITIES];
  private final DeadReckoner reckoner = new DeadReckoner();
  private final Poses poses = new Poses();
  private long frame;

  private ReckonBench() {}

  static List<Row> run() {
    List<Row> rows = new ArrayList<>();
    double bytes = new ReckonBench().compare(rows, "algorithm 4", 50, 4);
    bytes += new ReckonBench().compare(rows, "algorithm 8", 50, 8);
    bytes += new ReckonBench().compare(rows, "all nine, shuffled", 50, ALL_NINE);
    bytes += new ReckonBench().compare(rows, "algorithm 2", 5, 2);
    rows.add(Row.atMost("Allocation, all four together", "B/entity", bytes, 0));
    return rows;
  }

  /** Returns what Reckoner allocated. */
  private double compare(List<Row> rows, String what, double target, int... algorithms) {
    // The motions are those of a real table, so that they lie in memory as they do in a box.
    Box box = new Box(BoxSettings.DEFAULT);
    OpenDisWorld peer = new OpenDisWorld(ENTITIES);
    for (Load load = new Load(ENTITIES, ENTITIES, 1, algorithms); load.next(); ) {
      box.receiveFromLan(
          load.data(), load.offset(), load.length(), load.source(), load.timeNanos());
      peer.accept(ByteBuffer.wrap(load.data(), load.offset(), load.length()).slice());
    }
    Arrays.setAll(motions, box.world().entities()::motion);
    Stopwatch.Cost ours = Stopwatch.measure(ENTITIES, this::reckonFrame);
    Stopwatch.Cost theirs =
        Stopwatch.measure(ENTITIES, () -> peer.reckon(Nanos.toSeconds(FRAME_NANOS)));
    rows.add(
        Row.versus(
            "Reckon 10,000 entities, " + what, "ns/entity", ours.nanos(), theirs.nanos(), target));
    return ours.bytes();
  }

  private void reckonFrame() {
    long nanos = Nanos.SECOND + frame++ % 600 * FRAME_NANOS;
    for (int from = 0; from < ENTITIES; from += Poses.CAPACITY) {
      reckoner.reckon(motions, from, Math.min(Poses.CAPACITY, ENTITIES - from), nanos, poses);
    }
  }
}
