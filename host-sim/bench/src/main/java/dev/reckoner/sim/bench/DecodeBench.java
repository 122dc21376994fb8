package dev.reckoner.sim.bench;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.config.Config;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.runtime.Load;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** From a datagram's bytes to the stored entity, with every check on. */
final class DecodeBench {
  private static final int ENTITIES = 10_000;

  /** As many as come in 20 ms, in two batches a millisecond, as the box reads them at this rate. */
  private static final int BATCHES = 40;

  private static final int PER_BATCH = 25;

  private final Load load;
  private final List<DatagramBatch> batches =
      Stream.generate(DatagramBatch::new).limit(BATCHES).toList();
  private final long[] times = new long[BATCHES];

  private DecodeBench(int... algorithms) {
    load = new Load(ENTITIES, 50_000, 1e8, algorithms);
  }

  static List<Row> run() {
    BoxSettings bare = Config.parse("diagnosis = { scorecard = false, recorder_mib = 0 }").box();
    Stopwatch.Cost peer = new DecodeBench(4).peer();
    Stopwatch.Cost plain = new DecodeBench(2).reckoner(bare);
    Stopwatch.Cost rotating = new DecodeBench(4).reckoner(bare);
    Stopwatch.Cost body = new DecodeBench(8).reckoner(bare);
    Stopwatch.Cost diagnosed = new DecodeBench(4).reckoner(BoxSettings.DEFAULT);
    return List.of(
        Row.versus(
            "Validate, decode and store (algorithm 2: nothing to precompute)",
            "ns/PDU",
            plain.nanos(),
            peer.nanos(),
            2),
        Row.plain(
            "The same with algorithm 4's precomputation", "ns/PDU", rotating.nanos(), peer.nanos()),
        Row.plain(
            "The same with algorithm 8's precomputation", "ns/PDU", body.nanos(), peer.nanos()),
        Row.plain(
            "Algorithm 4 with scorecard and recorder too",
            "ns/PDU",
            diagnosed.nanos(),
            peer.nanos()),
        new Row(
            "Allocation",
            "B/PDU",
            plain.bytes() + rotating.bytes() + body.bytes() + diagnosed.bytes(),
            peer.bytes(),
            "<= 0",
            plain.bytes() + rotating.bytes() + body.bytes() + diagnosed.bytes() == 0));
  }

  private void fill() {
    for (int b = 0; b < BATCHES; b++) {
      DatagramBatch batch = batches.get(b);
      for (batch.clear(); batch.size() < PER_BATCH && load.next(); ) {
        System.arraycopy(
            load.data(),
            load.offset(),
            batch.data(),
            batch.add(load.length(), load.source()),
            load.length());
      }
      times[b] = load.timeNanos();
    }
  }

  private Stopwatch.Cost reckoner(BoxSettings settings) {
    Box box = new Box(settings);
    return Stopwatch.measure(
        BATCHES * PER_BATCH,
        this::fill,
        () -> {
          for (int b = 0; b < BATCHES; b++) {
            box.receiveFromLan(batches.get(b), times[b]);
          }
        });
  }

  private Stopwatch.Cost peer() {
    OpenDisWorld world = new OpenDisWorld(ENTITIES);
    ByteBuffer[] datagrams = new ByteBuffer[BATCHES * PER_BATCH];
    Arrays.setAll(
        datagrams,
        i ->
            ByteBuffer.wrap(
                    batches.get(i / PER_BATCH).data(),
                    i % PER_BATCH * EntityStatePdu.BYTES,
                    EntityStatePdu.BYTES)
                .slice());
    return Stopwatch.measure(
        datagrams.length,
        this::fill,
        () -> {
          for (ByteBuffer datagram : datagrams) {
            world.accept(datagram.clear());
          }
        });
  }
}
