package dev.reckoner.sim.exercise;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.inspect.CaptureOptions;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.traffic.UdpPlayer;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "replay", description = "Sends the DIS in a capture again, at its recorded pace.")
public final class ReplayCommand implements Runnable {
  private static final long NOTICEABLE_DELAY_NANOS = 250 * Nanos.MILLISECOND;

  @Spec private CommandSpec command;

  @Mixin private CaptureOptions capture;

  @Mixin private SendOptions send;

  @Option(names = "--speed", paramLabel = "X", description = "2 is twice as fast (default: 1).")
  private double speed = 1;

  @Option(names = "--loop", description = "Start again at the end, until Ctrl-C or --seconds.")
  private boolean loop;

  @Option(names = "--seconds", paramLabel = "S", description = "Stop after this much real time.")
  private double seconds = Double.POSITIVE_INFINITY;

  @Override
  public void run() {
    check(speed > 0, "--speed must be above 0");
    check(seconds > 0, "--seconds must be above 0");

    UdpPlayer player = send.player();
    StopOnExit stopOnExit = new StopOnExit(player);
    try (stopOnExit;
        Playback playback = new Playback(capture::open, loop)) {
      check(
          !loop || Files.isRegularFile(capture.file()),
          "--loop needs a file; a pipe is read only once");
      long limitNanos = Math.min(Nanos.ofSeconds(seconds), Nanos.NEVER);
      report(player.play(playback, speed, limitNanos), playback);
    }
  }

  private void report(UdpPlayer.Result sent, Playback playback) {
    CaptureReader reader = playback.firstPass();
    reader.warnings().forEach(this::warn);
    if (playback.isEmpty()) {
      throw new BadInputException(capture.noDis(reader));
    }
    if (sent.worstDelayNanos() > NOTICEABLE_DELAY_NANOS && Double.isFinite(speed)) {
      warn("sending fell up to " + sent.worstDelayNanos() / Nanos.MILLISECOND + " ms behind");
    }
    PrintWriter out = command.commandLine().getOut();
    out.printf(
        Locale.ROOT,
        "Sent %,d datagrams (%,d bytes) to %s in %.1f s%n",
        sent.datagrams(),
        sent.bytes(),
        Addresses.format(send.destination()),
        Nanos.toSeconds(sent.elapsedNanos()));
    if (reader.otherDatagrams() > 0) {
      out.printf(Locale.ROOT, "Left out as not DIS: %,d%n", reader.otherDatagrams());
    }
    out.flush();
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
