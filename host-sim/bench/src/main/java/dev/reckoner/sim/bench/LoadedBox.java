package dev.reckoner.sim.bench;

import dev.reckoner.box.Box;
import dev.reckoner.config.Config;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.frame.Greeting;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSink;
import dev.reckoner.math.Nanos;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A box with no sockets under a {@link BenchLoad}, in virtual time. Each frame takes three steps,
 * so that any of them can be timed alone: {@link #readAhead}, {@link #receive} and {@link
 * #runFrame}.
 */
final class LoadedBox {

  /** Under load the box reads its socket once a millisecond, so no batch spans more than that. */
  private static final long READ_GAP_NANOS = Nanos.MILLISECOND;

  /** Datagrams that were read together, and when. */
  private static final class Read {
    final DatagramBatch batch = new DatagramBatch();
    long nanos;
  }

  private final Box box;
  private final BenchLoad load;
  private final List<Read> reads = new ArrayList<>();
  private int readCount;
  private long bytesToHosts;

  /** With frame hosts that ask for compact poses, as the shipped clients do. */
  LoadedBox(
      String toml, int hostsPerPort, int entities, int statesPerSecond, Algorithms algorithms) {
    this(toml, hostsPerPort, Greeting.Detail.COMPACT, entities, statesPerSecond, algorithms);
  }

  /**
   * Attaches the configuration's DIS hosts, and {@code hostsPerPort} hosts to each frame port. It
   * then runs until every entity has reported.
   */
  LoadedBox(
      String toml,
      int hostsPerPort,
      Greeting.Detail detail,
      int entities,
      int statesPerSecond,
      Algorithms algorithms) {
    Config config = Config.parse(toml);
    box = new Box(config.box());
    for (Config.FramePort port : config.framePorts()) {
      for (int i = 0; i < hostsPerPort; i++) {
        FrameFeed feed = box.addFrameHost(port.name() + i, port.settings(), new CountingSink(), 0);
        box.greet(feed, new Greeting(detail, 0, 0, ""), 0);
      }
    }
    for (Config.DisHost host : config.disHosts()) {
      box.addDisHost(
          host.name(),
          host.settings(),
          (data, at, length, nowNanos) -> {
            bytesToHosts += length;
            return true;
          },
          0);
    }
    load = new BenchLoad(entities, statesPerSecond, BenchLoad.ENDLESS_S, algorithms);
    load.next();
    runFor((double) entities / statesPerSecond);
  }

  /**
   * Runs whole frames for this much virtual time, and returns the bytes that the hosts were sent.
   */
  long runFor(double seconds) {
    long bytesBefore = bytesToHosts;
    long endNanos = box.nextFrameNanos() + Nanos.ofSeconds(seconds);
    while (box.nextFrameNanos() < endNanos) {
      readAhead();
      receive();
      runFrame();
    }
    return bytesToHosts - bytesBefore;
  }

  /** Makes the datagrams that arrive before the next frame, in batches as the socket gives them. */
  void readAhead() {
    for (readCount = 0; load.timeNanos() < box.nextFrameNanos(); readCount++) {
      if (readCount == reads.size()) {
        reads.add(new Read());
      }
      Read read = reads.get(readCount);
      DatagramBatch batch = read.batch;
      read.nanos =
          Math.min((load.timeNanos() / READ_GAP_NANOS + 1) * READ_GAP_NANOS, box.nextFrameNanos());
      for (batch.clear(); !batch.isFull() && load.timeNanos() < read.nanos; load.next()) {
        System.arraycopy(
            load.data(),
            load.offset(),
            batch.data(),
            batch.add(load.length(), load.source()),
            load.length());
      }
    }
  }

  /** Hands the box what was read ahead. */
  void receive() {
    for (int i = 0; i < readCount; i++) {
      box.receiveFromLan(reads.get(i).batch, reads.get(i).nanos);
    }
  }

  void runFrame() {
    box.advance(box.nextFrameNanos());
  }

  Map<String, Object> status() {
    return box.status(box.nextFrameNanos());
  }

  /** A frame host that is always ready, and looks at nothing. */
  private final class CountingSink implements FrameSink {
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    @Override
    public boolean isBusy() {
      return false;
    }

    @Override
    public ByteBuffer buffer(int bytes) {
      if (buffer.capacity() < bytes) {
        buffer = ByteBuffer.allocateDirect(2 * bytes).order(ByteOrder.LITTLE_ENDIAN);
      }
      return buffer;
    }

    @Override
    public void send(int bytes) {
      bytesToHosts += bytes;
    }

    @Override
    public void abandon(String reason) {
      throw new IllegalStateException(reason);
    }
  }
}
