package dev.reckoner.sim.bench;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.MotionTable;
import dev.reckoner.runtime.Load;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Dead reckoning alone, with Euler angles out. */
final class ReckonBench {
  static final int[] ALL_NINE = IntStream.rangeClosed(1, 9).toArray();

  private static final int ENTITIES = 10_000;
  private static final long FRAME_NANOS = Nanos.SECOND / 60;

  private final MotionTable motions = new MotionTable(ENTITIES, false);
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

    Box box = new Box(BoxSettings.DEFAULT);
    OpenDisWorld peer = new OpenDisWorld(ENTITIES);
    for (Load load = new Load(ENTITIES, ENTITIES, 1, algorithms); load.next(); ) {
      box.receiveFromLan(
          load.data(), load.offset(), load.length(), load.source(), load.timeNanos());
      peer.accept(ByteBuffer.wrap(load.data(), load.offset(), load.length()).slice());
    }
    IntStream.range(0, ENTITIES)
        .forEach(slot -> motions.put(slot, box.world().entities().motion(slot)));
    Stopwatch.Cost ours = Stopwatch.measure(ENTITIES, this::reckonFrame);
    Stopwatch.Cost theirs =
        Stopwatch.measure(ENTITIES, () -> peer.reckon(Nanos.toSeconds(FRAME_NANOS)));
    rows.add(
        Row.versus(
            "Reckon 10,000 entities, " + what, "ns/entity", ours.nanos(), theirs.nanos(), target));
    return ours.bytes();
  }

  private void reckonFrame() {
    motions.reckon(Nanos.SECOND + frame++ % 600 * FRAME_NANOS, (ids, poses, count) -> {});
  }
}
