package dev.reckoner.sim.exercise;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.model.Area;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.report.Json;
import dev.reckoner.sim.sender.SendingKeys;
import dev.reckoner.sim.traffic.CaptureFile;
import dev.reckoner.sim.traffic.Mix;
import dev.reckoner.sim.traffic.Traffic;
import dev.reckoner.sim.traffic.TrafficSettings;
import dev.reckoner.sim.traffic.UdpPlayer;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "traffic",
    description = "Sends generated DIS traffic to an address, or writes it as a capture.",
    sortOptions = false,
    showDefaultValues = true)
public final class TrafficCommand implements Runnable {
  @CommandLine.Spec private CommandLine.Model.CommandSpec spec;

  @Mixin private SendOptions send = new SendOptions();

  @Option(names = "--out", paramLabel = "FILE", description = "Write a new pcap file instead.")
  private @Nullable Path out;

  @Option(
      names = "--entities",
      paramLabel = "N",
      description = "Platforms, not counting munitions.")
  private int entities = 100;

  @Option(names = "--seconds", paramLabel = "S", description = "Length of the run.")
  private double seconds = 60;

  @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same PDUs.")
  private long seed = 1;

  @Option(names = "--mix", paramLabel = "KIND=SHARE,...", description = "Shares of each platform.")
  private String mix = Mix.DEFAULT_TEXT;

  @Option(names = "--threshold", paramLabel = "M", description = "Position threshold.")
  private double thresholdM = Thresholds.DEFAULT.positionM();

  @Option(
      names = "--orientation-threshold",
      paramLabel = "DEGREES",
      description = "For attitude and turrets.")
  private double orientationDegrees = Thresholds.DEFAULT.orientationDegrees();

  @Option(names = "--heartbeat", paramLabel = "S", description = "Longest time between reports.")
  private double heartbeatS = Thresholds.DEFAULT.heartbeatS();

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description =
          "One of ${COMPLETION-CANDIDATES}. Unset: RVW for aircraft and FPW for the rest.")
  private @Nullable Algorithm algorithm;

  @Option(names = "--exercise", paramLabel = "N", description = "Exercise ID.")
  private int exercise = 1;

  @Option(names = "--dis-version", paramLabel = "N", description = "Protocol version, 4 to 7.")
  private int version = 7;

  @Option(
      names = "--site",
      paramLabel = "N",
      description = "Give each generator on a network its own.")
  private int site = 1;

  @Option(names = "--latitude", paramLabel = "DEGREES", description = "Of the area's centre.")
  private double latitudeDegrees = Area.DEFAULT.latitudeDegrees();

  @Option(names = "--longitude", paramLabel = "DEGREES", description = "Of the area's centre.")
  private double longitudeDegrees = Area.DEFAULT.longitudeDegrees();

  @Option(names = "--radius", paramLabel = "M", description = "Of the area.")
  private double radiusM = Area.DEFAULT.radiusM();

  @Mixin private BattleOptions battle = new BattleOptions();

  @Option(names = "--json", description = "Print the summary as JSON.")
  private boolean json;

  private record Summary(
      int entities,
      double seconds,
      long pdus,
      double pdusPerSecond,
      long bytes,
      double worstDelayS) {}

  @Override
  public void run() {
    Summary summary;
    if (send.hasDestination() && out == null) {
      UdpPlayer.Result sent = send.player().play(new Traffic(settings()));
      summary = summary(sent.datagrams(), sent.bytes(), sent.worstDelayNanos());
    } else if (out != null && !send.hasDestination()) {
      Traffic traffic = new Traffic(settings());
      summary = CaptureFile.write(out, capture -> write(traffic, capture));
    } else {
      throw new CommandLine.ParameterException(
          spec.commandLine(), "give either --to HOST:PORT or --out FILE");
    }
    PrintWriter console = spec.commandLine().getOut();
    if (json) {
      console.println(Json.line(summary));
    } else {
      console.printf(
          Locale.ROOT,
          "%d entities, %s s: %d PDUs (%.1f a second), %d bytes%s%n",
          entities,
          Bounds.plain(seconds),
          summary.pdus,
          summary.pdusPerSecond,
          summary.bytes,
          out == null
              ? String.format(Locale.ROOT, ", at most %.1f ms late", summary.worstDelayS * 1000)
              : " in " + out);
    }
    console.flush();
  }

  private TrafficSettings settings() {
    Mix shares;
    try {
      shares = Mix.parse(mix);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--mix " + mix + ": " + e.getMessage(), e);
    }
    return new TrafficSettings(
        entities,
        seed,
        seconds,
        shares,
        SendingKeys.checked(Thresholds.of(thresholdM, orientationDegrees, heartbeatS)),
        algorithm,
        exercise,
        version,
        site,
        new Area(latitudeDegrees, longitudeDegrees, radiusM),
        battle.settings());
  }

  private Summary write(Traffic traffic, CaptureFile capture) {
    long pdus = 0;
    long bytes = 0;
    while (traffic.next()) {
      capture.add(traffic.data(), traffic.offset(), traffic.length(), traffic.timeNanos());
      pdus++;
      bytes += traffic.length();
    }
    return summary(pdus, bytes, 0);
  }

  private Summary summary(long pdus, long bytes, long worstDelayNanos) {
    return new Summary(
        entities,
        seconds,
        pdus,
        pdus == 0 ? 0 : pdus / seconds,
        bytes,
        Nanos.toSeconds(worstDelayNanos));
  }
}
