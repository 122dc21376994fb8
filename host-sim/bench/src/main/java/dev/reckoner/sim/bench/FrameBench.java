package dev.reckoner.sim.bench;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.config.Config;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.framefeed.FrameSink;
import dev.reckoner.runtime.Load;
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
    for (int entities : new int[] {100, 10_000, 100_000}) {
      rows.add(frames(entities, "ECEF", ""));
      rows.add(frames(entities, "geodetic", "coordinates = 'geodetic'"));
      rows.add(frames(entities, "local", "coordinates = 'local'\norigin = [36, -117, 0]"));
      rows.add(frames(entities, "smoothed", "smoothing_s = 0.5"));
      rows.add(frames(entities, "within 30 km", OWNSHIP + "interest.range_m = 30000"));
      rows.add(frames(entities, "nearest 500", OWNSHIP + "interest.nearest = 500"));
      rows.add(dis(entities, "DIS, no cap", DisHostSettings.UNCAPPED));
      rows.add(dis(entities, "DIS, 1,000 packets a second", 1000));
    }
    return rows;
  }

  private static Row frames(int entities, String what, String toml) {
    Box box = new Box(BoxSettings.DEFAULT);
    box.addFrameHost(
        "host", Config.parse("[frames]\n" + toml).framePorts().get(0).settings(), new Discard(), 0);
    return measure(box, entities, what);
  }

  private static Row dis(int entities, String what, int cap) {
    Box box = new Box(BoxSettings.DEFAULT);
    box.addDisHost("host", DisHostSettings.cappedAt(cap), (data, at, length, nowNanos) -> true, 0);
    return measure(box, entities, what);
  }

  private static Row measure(Box box, int entities, String what) {
    Load load = new Load(entities, 2 * entities, 1e9, ReckonBench.ALL_NINE);
    Runnable receive =
        () -> {
          while (load.next()) {
            box.receiveFromLan(
                load.data(), load.offset(), load.length(), load.source(), load.timeNanos());
            if (load.timeNanos() >= box.nextFrameNanos() && load.count() >= entities) {
              return;
            }
          }
        };
    Stopwatch.Cost cost = Stopwatch.measure(1, receive, () -> box.advance(load.timeNanos()));
    return Row.plain(
        String.format(Locale.ROOT, "A frame of %,d mixed entities, %s", entities, what),
        "us",
        cost.nanos() / 1000);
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
