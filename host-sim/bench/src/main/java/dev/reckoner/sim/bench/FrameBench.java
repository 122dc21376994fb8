package dev.reckoner.sim.bench;

import dev.reckoner.frame.Greeting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * What a whole frame costs the box, for each kind of host, without the socket. Each entity reports
 * twice a second, and receiving those reports is not counted. Frames are compact unless a row says
 * otherwise.
 */
@State(Scope.Thread)
public class FrameBench {
  private static final int TARGETS_ARE_AT_ENTITIES = 10_000;
  private static final double NO_TARGET = Double.NaN;
  private static final String OWNSHIP = "frames.interest.ownship_position = [36, -117, 0]\n";
  private static final String DIS_HOST =
      "[[dis_host]]\nname = 'host'\nlisten = '127.0.0.1:3001'\nsend_to = '127.0.0.1:3002'\n";
  private static final String TRANSLATION =
      """
      dis_version = 6
      id_map = [{ host = "9:9", lan = "1:1" }]
      type_map = [{ from = "1", to = "1:*:225:1:1:0:0" }]
      """;

  private record Kind(
      String name, String toml, int frameHosts, Greeting.Detail detail, double targetMicros) {
    Kind(String name, String toml, int frameHosts, double targetMicros) {
      this(name, toml, frameHosts, Greeting.Detail.COMPACT, targetMicros);
    }
  }

  private static final Kind ECEF = new Kind("ECEF", "", 1, NO_TARGET);
  private static final List<Kind> OTHER_KINDS =
      List.of(
          new Kind("ECEF, whole poses", "", 1, Greeting.Detail.WHOLE, NO_TARGET),
          new Kind("geodetic", "frames.coordinates = 'geodetic'", 1, 425),
          new Kind(
              "local", "frames = { coordinates = 'local', origin = [36, -117, 0] }", 1, NO_TARGET),
          new Kind("smoothed", "frames.smoothing_s = 0.5", 1, 279),
          new Kind("within 30 km", OWNSHIP + "frames.interest.range_m = 30000", 1, NO_TARGET),
          new Kind("nearest 500", OWNSHIP + "frames.interest.nearest = 500", 1, NO_TARGET),
          new Kind("DIS, no cap", DIS_HOST, 0, NO_TARGET),
          new Kind("DIS, no cap, translated", DIS_HOST + TRANSLATION, 0, NO_TARGET),
          new Kind(
              "DIS, 1,000 packets a second", DIS_HOST + "max_packets_per_second = 1000", 0, 100));

  @Param("10000")
  public int entities;

  @Param("ALL_NINE")
  public Algorithms algorithms;

  @Param("")
  public String toml;

  @Param("1")
  public int frameHosts;

  @Param("COMPACT")
  public Greeting.Detail detail;

  private LoadedBox box;

  static List<Row> run(Forks forks) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (int count : new int[] {100, TARGETS_ARE_AT_ENTITIES, 100_000}) {
      Row one = measure(forks, count, ECEF);
      rows.add(one);
      if (count == TARGETS_ARE_AT_ENTITIES) {
        Row four = measure(forks, count, new Kind("ECEF, to four hosts", "", 4, NO_TARGET));
        rows.add(four);
        rows.add(
            Row.atMost(
                "Four hosts with the same settings, beside one",
                "times",
                four.reckoner() / one.reckoner(),
                1.3));
      }
      for (Kind kind : OTHER_KINDS) {
        rows.add(measure(forks, count, kind));
      }
    }
    return rows;
  }

  private static Row measure(Forks forks, int count, Kind kind) throws IOException {
    Map<String, ?> parameters =
        Map.of(
            "entities",
            count,
            "toml",
            kind.toml,
            "frameHosts",
            kind.frameHosts,
            "detail",
            kind.detail);
    double micros = forks.measure(FrameBench.class, "runFrame", parameters).nanos() / 1000;
    String work = String.format(Locale.ROOT, "A frame of %,d mixed entities, %s", count, kind.name);
    return count == TARGETS_ARE_AT_ENTITIES && !Double.isNaN(kind.targetMicros)
        ? Row.atMost(work, "us", micros, kind.targetMicros)
        : Row.plain(work, "us", micros);
  }

  @Setup
  public void start() {
    box = new LoadedBox(toml, frameHosts, detail, entities, 2 * entities, algorithms);
  }

  @Setup(Level.Invocation)
  public void receive() {
    box.readAhead();
    box.receive();
  }

  @Benchmark
  public void runFrame() {
    box.runFrame();
  }
}
