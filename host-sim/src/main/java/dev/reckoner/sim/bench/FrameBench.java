package dev.reckoner.sim.bench;

import dev.reckoner.box.Box;
import dev.reckoner.config.Config;
import dev.reckoner.frame.FrameSink;
import dev.reckoner.gateway.Load;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a whole frame costs the box, for each kind of host, without the socket. */
final class FrameBench {
  private static final String OWNSHIP = "interest.ownship_position = [36, -117, 0]\n";

  private FrameBench() {}

  static List<Row> run() {
    List<Row> rows = new ArrayList<>();
    for (int entities : new int[] {10_000, 100_000}) {
      rows.add(measure(entities, "ECEF", ""));
      rows.add(measure(entities, "geodetic", "coordinates = 'geodetic'"));
      rows.add(measure(entities, "local", "coordinates = 'local'\norigin = [36, -117, 0]"));
      rows.add(measure(entities, "smoothed", "smoothing_s = 0.5"));
      rows.add(measure(entities, "within 30 km", OWNSHIP + "interest.range_m = 30000"));
      rows.add(measure(entities, "nearest 500", OWNSHIP + "interest.nearest = 500"));
    }
    return rows;
  }

  private static Row measure(int entities, String what, String toml) {
    Config config = Config.parse("[frames]\n" + toml);
    Box box = new Box(config.box());
    box.addFrameHost("host", config.framePorts().get(0).settings(), new Discard(), 0);
    Load load = new Load(entities, 2 * entities, 1e8, ReckonBench.ALL_NINE);
    Runnable receive =
        () -> {
          while (load.next()
              && (load.timeNanos() < box.nextFrameNanos() || load.count() <= entities)) {
            box.receiveFromLan(
                load.data(), load.offset(), load.length(), load.source(), load.timeNanos());
          }
        };
    Stopwatch.Cost cost = Stopwatch.measure(entities, receive, () -> box.advance(load.timeNanos()));
    return Row.plain(
        String.format(Locale.ROOT, "A frame of %,d mixed entities, %s", entities, what),
        "ns/entity",
        cost.nanos());
  }

  private static final class Discard implements FrameSink {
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
    public void send(int bytes) {}

    @Override
    public void abandon(String reason) {
      throw new IllegalStateException(reason);
    }
  }
}
