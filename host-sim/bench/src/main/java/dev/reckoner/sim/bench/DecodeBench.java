package dev.reckoner.sim.bench;

import dev.reckoner.framefeed.FrameSettings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * From a datagram's bytes to the stored entity, with the default settings and one frame host. Each
 * piece of work is the traffic between two frames, at 50,000 states a second from 10,000 entities.
 */
public class DecodeBench {
  private static final int ENTITIES = ProcessBench.ENTITIES;
  private static final int STATES_PER_SECOND = ProcessBench.STATES_PER_SECOND;
  private static final double PDUS_PER_FRAME =
      STATES_PER_SECOND * (1 + 1.0 / BenchLoad.STATES_PER_EVENT) / FrameSettings.DEFAULT.rateHz();
  private static final int PEER_PDUS = (int) PDUS_PER_FRAME;

  static List<Row> run(Forks forks) throws IOException {
    Forks.Cost peer = forks.measurePeer(DecodeBench.class, Map.of()).per(PEER_PDUS);
    Forks.Cost usual = perPdu(forks, "receive", Map.of());
    double withDeferredNanos =
        perPdu(forks, "receiveAndRunFrame", Map.of()).nanos()
            - perPdu(forks, "runQuietFrame", Map.of()).nanos();
    Forks.Cost plain = perPdu(forks, "receive", Map.of("algorithms", Algorithms.FPW));
    Forks.Cost body = perPdu(forks, "receive", Map.of("algorithms", Algorithms.RVB));
    Forks.Cost bare = perPdu(forks, "receive", Map.of("toml", WatchBench.NO_DIAGNOSIS));
    double bytes = usual.bytes() + plain.bytes() + body.bytes() + bare.bytes();
    return List.of(
        Row.versus(
            "Validate, decode and store, algorithm 4", "ns/PDU", usual.nanos(), peer.nanos(), 2),
        Row.plain(
            "The same with what is deferred to the frame",
            "ns/PDU",
            withDeferredNanos,
            peer.nanos()),
        Row.plain("Validate, decode and store, algorithm 2", "ns/PDU", plain.nanos(), peer.nanos()),
        Row.plain("Validate, decode and store, algorithm 8", "ns/PDU", body.nanos(), peer.nanos()),
        Row.plain(
            "Algorithm 4 with no scorecard or recorder", "ns/PDU", bare.nanos(), peer.nanos()),
        new Row("Allocation, frames included", "B/PDU", bytes, peer.bytes(), "<= 0", bytes == 0));
  }

  private static Forks.Cost perPdu(Forks forks, String method, Map<String, ?> parameters)
      throws IOException {
    return forks.measure(DecodeBench.class, method, parameters).per(PDUS_PER_FRAME);
  }

  @Benchmark
  public void receive(BeforeReceiving state) {
    state.box.receive();
  }

  @Benchmark
  public void receiveAndRunFrame(BeforeReceiving state) {
    state.box.receive();
    state.box.runFrame();
    state.frameHasRun = true;
  }

  @Benchmark
  public void runQuietFrame(BeforeQuietFrame state) {
    state.box.runFrame();
  }

  @Benchmark
  public void peer(Peer state) {
    for (ByteBuffer datagram : state.datagrams) {
      state.world.accept(datagram);
    }
  }

  /** A box whose frame has run, with the next frame's traffic waiting. */
  @State(Scope.Thread)
  public static class BeforeReceiving {
    @Param("RVW")
    public Algorithms algorithms;

    @Param("")
    public String toml;

    private LoadedBox box;
    private boolean frameHasRun = true;

    @Setup
    public void start() {
      box = new LoadedBox(toml, 1, ENTITIES, STATES_PER_SECOND, algorithms);
    }

    @Setup(Level.Invocation)
    public void prepare() {
      if (!frameHasRun) {
        box.runFrame();
      }
      frameHasRun = false;
      box.readAhead();
    }
  }

  /** A box that has had no report since its last frame. */
  @State(Scope.Thread)
  public static class BeforeQuietFrame {
    private final LoadedBox box = new LoadedBox("", 1, ENTITIES, STATES_PER_SECOND, Algorithms.RVW);

    /** Every other frame's traffic is received, which keeps the entities alive. */
    @Setup(Level.Invocation)
    public void prepare() {
      box.readAhead();
      box.receive();
      box.runFrame();
      box.readAhead();
    }
  }

  /** Open-DIS, with the next datagrams of the same load waiting. */
  @State(Scope.Thread)
  public static class Peer {
    private final OpenDisWorld world = new OpenDisWorld(ENTITIES);
    private final BenchLoad load =
        new BenchLoad(ENTITIES, STATES_PER_SECOND, BenchLoad.ENDLESS_S, Algorithms.RVW);
    private final ByteBuffer[] datagrams =
        Stream.generate(() -> ByteBuffer.allocate(BenchLoad.MOST_BYTES))
            .limit(PEER_PDUS)
            .toArray(ByteBuffer[]::new);

    @Setup(Level.Invocation)
    public void prepare() {
      for (ByteBuffer datagram : datagrams) {
        load.next();
        datagram.clear().put(load.data(), load.offset(), load.length()).flip();
      }
    }
  }
}
