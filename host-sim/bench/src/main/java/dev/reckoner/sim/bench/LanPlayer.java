package dev.reckoner.sim.bench;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.input.Addresses;
import dev.reckoner.runtime.Load;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.sim.traffic.Mix;
import dev.reckoner.sim.traffic.Traffic;
import dev.reckoner.sim.traffic.TrafficSettings;
import dev.reckoner.sim.traffic.UdpPlayer;
import java.io.IOException;
import java.util.List;

/**
 * The main class of the process that plays the LAN in a namespace of its own. It prints a line when
 * it is ready, starts on a line of input, and at the end prints how many datagrams it sent.
 */
public final class LanPlayer {
  /** What the LAN carries. */
  enum Kind {
    /** What {@code reckoner-sim traffic} sends. */
    DEFAULT_MIX,
    /** The same, with only fighters. */
    FIGHTERS,
    /** An even stream of states with algorithm 4. */
    ROTATING,
    /** The same, with the turrets and events of a {@link BenchLoad}. */
    ROTATING_WITH_TURRETS
  }

  /**
   * One run's traffic.
   *
   * @param statesPerSecond of an even stream; other entities report when their thresholds say
   */
  record Work(Kind kind, int entities, int statesPerSecond) {
    static Work byThresholds(Kind kind, int entities) {
      return new Work(kind, entities, 0);
    }

    private DatagramStream stream(double seconds) {
      TrafficSettings traffic = TrafficSettings.of(entities, 1, seconds);
      return switch (kind) {
        case DEFAULT_MIX -> new Traffic(traffic);
        case FIGHTERS -> new Traffic(traffic.withMix(Mix.parse("fighter")));
        case ROTATING -> new Load(entities, statesPerSecond, seconds, Algorithms.RVW.numbers());
        case ROTATING_WITH_TURRETS ->
            new BenchLoad(entities, statesPerSecond, seconds, Algorithms.RVW);
      };
    }
  }

  private LanPlayer() {}

  static ProcessBuilder command(String to, Work work, double seconds) {
    return Jvm.command(
        List.of("-XX:+UseSerialGC"),
        LanPlayer.class,
        to,
        work.kind.name(),
        Integer.toString(work.entities),
        Integer.toString(work.statesPerSecond),
        Double.toString(seconds));
  }

  public static void main(String[] arguments) throws IOException {
    Work work =
        new Work(
            Kind.valueOf(arguments[1]),
            Integer.parseInt(arguments[2]),
            Integer.parseInt(arguments[3]));
    DatagramStream stream = work.stream(Double.parseDouble(arguments[4]));
    if (work.statesPerSecond > 0) {
      LiveRun.warmSender();
    }
    System.out.println("ready");
    if (System.in.read() >= 0) {
      System.out.println(new UdpPlayer(Addresses.parse(arguments[0])).play(stream).datagrams());
    }
  }
}
