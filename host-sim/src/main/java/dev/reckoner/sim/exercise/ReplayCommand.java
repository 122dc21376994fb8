package dev.reckoner.sim.exercise;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.config.Config;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.inspect.CaptureOptions;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.replay.Replay;
import dev.reckoner.sim.replay.ReplaySettings;
import dev.reckoner.sim.replay.SpanOptions;
import dev.reckoner.sim.traffic.UdpSender;
import dev.reckoner.world.WorldSettings;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "replay",
    description = "Sends the DIS in a capture or a recording again, from any moment, at any speed.",
    sortOptions = false)
public final class ReplayCommand implements Runnable {
  private static final long NOTICEABLE_DELAY_NANOS = 250 * Nanos.MILLISECOND;
  private static final int MOST_PORTS_LISTED = 8;

  @Spec private CommandSpec command;

  @Mixin private CaptureOptions capture;

  @Mixin private SendOptions send;

  @Option(
      names = "--route",
      paramLabel = "PORT=HOST:PORT",
      description = "Send what was captured on this port there instead. May be repeated.")
  private Map<Integer, InetSocketAddress> routes = new HashMap<>();

  @Mixin private SpanOptions span;

  @Option(names = "--speed", paramLabel = "X", description = "2 is twice as fast (default: 1).")
  private double speed = 1;

  @Option(names = "--loop", description = "Start again at the end, until Ctrl-C or --seconds.")
  private boolean loop;

  @Option(names = "--seconds", paramLabel = "S", description = "Stop after this much real time.")
  private double seconds = Double.POSITIVE_INFINITY;

  @Option(names = "--raw", description = "Send the recorded bytes, and add nothing to them.")
  private boolean raw;

  @Option(names = "--mute", description = "Leave out voice while the speed is not 1.")
  private boolean mute;

  @Option(names = "--deactivate", description = "Deactivate everything at the end, or at Ctrl-C.")
  private boolean deactivate;

  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      description = "Take the exercise's heartbeats and timeouts from a box's [world].")
  private @Nullable Path config;

  private final BitSet portsMerged = new BitSet();

  @Override
  public void run() {
    check(speed > 0, "--speed must be above 0");
    check(seconds > 0, "--seconds must be above 0");
    check(
        !raw || !(mute || deactivate),
        "--raw changes nothing, so it cannot go with --mute or --deactivate");
    check(
        routes.keySet().stream().allMatch(port -> port >= 1 && port <= 0xFFFF),
        "--route needs a port from 1 to 65535, as in --route 3001=127.0.0.1:3001");
    InetSocketAddress to = send.destination();

    try (UdpSender sender = new UdpSender(send.egress());
        ReplayRun run = new ReplayRun(capture::open, settings(), outlet(sender, to))) {
      check(
          !loop || SpanOptions.isRereadable(capture),
          "--loop needs a file; a pipe is read only once");
      StopOnExit stopOnExit = new StopOnExit(run::stop);
      try (stopOnExit) {
        if (!run.replay.start() && !run.isStopped()) {
          throw nothingToPlay(warnOfCapture(run.replay));
        }
        report(run.replay, sender, play(run));
      }
    }
  }

  private ReplaySettings settings() {
    return new ReplaySettings(
        span.resolve(capture),
        !span.hasFrom(),
        speed,
        loop,
        raw,
        mute,
        deactivate,
        config == null ? WorldSettings.DEFAULT : Config.load(config).box().world());
  }

  private Replay.Outlet outlet(UdpSender sender, InetSocketAddress to) {
    Int2ObjectHashMap<InetSocketAddress> byPort = new Int2ObjectHashMap<>();
    byPort.putAll(routes);
    return (data, at, length, port) -> {
      InetSocketAddress routed = byPort.get(port);
      if (routed == null) {
        portsMerged.set(port);
      }
      sender.send(data, at, length, routed == null ? to : routed);
    };
  }

  private BadInputException nothingToPlay(CaptureReader reader) {
    boolean hasDis = reader.timeNanos() > 0 || reader.durationNanos().orElse(0) > 0;
    return span.hasFrom() && hasDis
        ? span.pastTheEnd(capture, reader)
        : new BadInputException(capture.noDis(reader));
  }

  /** Returns how long it played. */
  private long play(ReplayRun run) {
    try (ReplayConsole console = new ReplayConsole(run, capture)) {
      console.start();
      return run.play(Math.min(Nanos.ofSeconds(seconds), Nanos.NEVER));
    }
  }

  private CaptureReader warnOfCapture(Replay replay) {
    BadInputException damage = replay.damage();
    if (damage != null) {
      throw damage;
    }
    replay.reader().warnings().forEach(this::warn);
    return replay.reader();
  }

  private void report(Replay replay, UdpSender sent, long elapsedNanos) {
    CaptureReader reader = warnOfCapture(replay);
    Replay.Totals totals = replay.totals();
    if (totals.worstDelayNanos() > NOTICEABLE_DELAY_NANOS) {
      warn("sending fell up to " + totals.worstDelayNanos() / Nanos.MILLISECOND + " ms behind");
    }
    if (totals.refusedReports() > 0) {
      warn(
          totals.refusedReports()
              + " reports found the table of entities or of emitters full;"
              + " they were played, but not announced, kept alive or deactivated");
    }
    PrintWriter out = command.commandLine().getOut();
    out.printf(
        Locale.ROOT,
        "Sent %,d datagrams (%,d bytes) to %s%s in %.1f s%n",
        sent.datagrams(),
        sent.bytes(),
        Addresses.format(send.destination()),
        routes.isEmpty() ? "" : " and by --route",
        Nanos.toSeconds(elapsedNanos));
    printCount(out, "Made to announce, keep alive or deactivate", totals.pdusMade());
    printCount(out, "Left out as voice", totals.voicePdusLeftOut());
    printCount(out, "Left out as states that came out of order", totals.lateStatesLeftOut());
    printCount(out, "Left out as not DIS", reader.otherDatagrams());
    if (portsMerged.cardinality() > 1) {
      out.printf(
          "Ports %s%s went to one address; --route keeps one apart%n",
          portsMerged.stream()
              .limit(MOST_PORTS_LISTED)
              .mapToObj(String::valueOf)
              .collect(Collectors.joining(", ")),
          portsMerged.cardinality() > MOST_PORTS_LISTED ? " and more" : "");
    }
    out.flush();
  }

  private static void printCount(PrintWriter out, String what, long count) {
    if (count > 0) {
      out.printf(Locale.ROOT, "%s: %,d%n", what, count);
    }
  }

  private void warn(String line) {
    CaptureOptions.warn(command.commandLine().getErr(), List.of(line));
  }

  private void check(boolean holds, String otherwise) {
    if (!holds) {
      throw new ParameterException(command.commandLine(), otherwise);
    }
  }
}
