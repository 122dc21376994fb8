package dev.reckoner.sim.bench;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.MotionTable;
import dev.reckoner.runtime.Load;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Dead reckoning alone, with Euler angles out. Beside each figure is that of a whole frame, which
 * also takes in the new reports, moves the parts and writes everything out for a host.
 */
@State(Scope.Thread)
public class ReckonBench {
  private static final int ENTITIES = 10_000;
  private static final long FRAME_NANOS = Nanos.SECOND / 60;

  @Param("RVW")
  public Algorithms algorithms;

  private final MotionTable motions = new MotionTable(ENTITIES, false);
  private final OpenDisWorld peer = new OpenDisWorld(ENTITIES);
  private long frame;

  static List<Row> run(Forks forks) throws IOException {
    List<Row> rows = new ArrayList<>();
    double bytes = 0;
    for (Algorithms mix :
        List.of(Algorithms.RVW, Algorithms.RVB, Algorithms.ALL_NINE, Algorithms.FPW)) {
      Map<String, ?> parameters = Map.of("algorithms", mix);
      Forks.Cost ours = forks.measure(ReckonBench.class, "reckon", parameters).per(ENTITIES);
      Forks.Cost theirs = forks.measurePeer(ReckonBench.class, parameters).per(ENTITIES);
      Forks.Cost whole =
          forks
              .measure(
                  FrameBench.class, "runFrame", Map.of("algorithms", mix, "entities", ENTITIES))
              .per(ENTITIES);
      rows.add(
          Row.versus(
              "Reckon 10,000 entities, " + mix.label,
              "ns/entity",
              ours.nanos(),
              theirs.nanos(),
              mix == Algorithms.FPW ? 5 : 50));
      rows.add(Row.plain("A whole frame of them", "ns/entity", whole.nanos(), theirs.nanos()));
      bytes += ours.bytes();
    }
    rows.add(Row.atMost("Allocation, all four together", "B/entity", bytes, 0));
    return rows;
  }

  @Setup
  public void start() {
    Kinematics report = new Kinematics();
    Motion motion = new Motion();
    Load load = new Load(ENTITIES, ENTITIES, 1, algorithms.numbers());
    for (int id = 0; load.next(); id++) {
      EntityStatePdu.read(load.data(), load.offset(), report);
      motion.set(report, load.timeNanos());
      motions.put(id, motion);
      peer.accept(ByteBuffer.wrap(load.copy()));
    }
  }

  @Benchmark
  public void reckon() {
    motions.reckon(Nanos.SECOND + frame++ % 600 * FRAME_NANOS, (ids, poses, count) -> {});
  }

  @Benchmark
  public void peer() {
    peer.reckon(Nanos.toSeconds(FRAME_NANOS));
  }
}
