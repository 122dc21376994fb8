package dev.reckoner.inspect;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.output.Terminal;
import dev.reckoner.world.WorldSettings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a capture and the DIS in it. A picocli mixin. */
public final class CaptureOptions {
  @Parameters(
      paramLabel = "CAPTURE",
      description = "A recording's folder, a pcap or pcapng file, or another recorder's log.")
  private Path file;

  @Option(names = "--port", paramLabel = "N", description = "Only what was sent to this UDP port.")
  private @Nullable Integer port;

  public Path file() {
    return file;
  }

  public CaptureReader open() {
    CaptureReader reader = CaptureReader.open(file).onlyDis();
    return port == null ? reader : reader.onlyPort(port);
  }

  /** Whether a recording's index holds for a world with these settings. */
  public static boolean canSeek(WorldSettings settings) {
    WorldSettings usual = WorldSettings.DEFAULT;
    return settings.heartbeat().equals(usual.heartbeat())
        && settings.heartbeatsByType().isEmpty()
        && settings.timeoutMultiplier() == usual.timeoutMultiplier()
        && settings.emitterTimeouts().equals(usual.emitterTimeouts())
        && settings.clockToleranceNanos() <= usual.clockToleranceNanos()
        && settings.maxFreezeNanos() == usual.maxFreezeNanos();
  }

  /** What to say of a capture that was read to its end and gave no datagram. */
  public String noDis(CaptureReader reader) {
    return file
        + ": no DIS"
        + (port == null ? "" : " to port " + port)
        + " in its "
        + reader.packets()
        + " packets";
  }

  public static void warn(PrintWriter err, List<String> lines) {
    lines.forEach(line -> err.println(Terminal.oneLine("warning: " + line)));
    err.flush();
  }
}
