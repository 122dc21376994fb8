package dev.reckoner.admin;

import dev.reckoner.box.Why;
import dev.reckoner.config.Config;
import dev.reckoner.input.BadInputException;
import dev.reckoner.output.Terminal;
import dev.reckoner.runtime.Dump;
import dev.reckoner.runtime.Gateway;
import dev.reckoner.telemetry.Telemetry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.tinylog.Logger;

/** What the running box does for each command on its admin socket. */
public final class AdminCommands {
  private AdminCommands() {}

  public static Map<String, AdminServer.Handler> of(
      Gateway gateway, Telemetry telemetry, Supplier<Config> reread) {
    return Map.of(
        "status",
        unused -> telemetry.statusJson(),
        "why",
        entity -> lines(gateway.call(box -> Why.explain(box, entity, gateway.nowNanos())).join()),
        "release",
        entity -> release(gateway, entity),
        "dump",
        which -> dump(gateway, which.equals("rejected")),
        "reload",
        unused -> reload(gateway, reread));
  }

  private static byte[] release(Gateway gateway, String entity) {
    int released = gateway.call(box -> box.release(entity, gateway.nowNanos())).join();
    String line =
        released == 0
            ? (entity.isBlank() ? "Nothing is held." : entity.strip() + " is not held.")
            : "Released " + released + (released == 1 ? " entity." : " entities.");
    Logger.info("release: {}", Terminal.oneLine(line));
    return lines(List.of(line));
  }

  private static byte[] dump(Gateway gateway, boolean rejectedOnly) throws IOException {
    ByteArrayOutputStream capture = new ByteArrayOutputStream();
    Dump.write(gateway, rejectedOnly, capture);
    return capture.toByteArray();
  }

  public static byte[] reload(Gateway gateway, Supplier<Config> reread) {
    try {
      gateway.reconfigure(reread.get());
    } catch (BadInputException e) {
      String refusal =
          "reload refused, and the running settings stay: "
              + Terminal.oneLine(String.valueOf(e.getMessage()));
      Logger.warn("{}", refusal);
      throw new BadInputException(refusal, e);
    }
    Logger.info("reloaded the configuration");
    return lines(List.of("Reloaded."));
  }

  private static byte[] lines(List<String> lines) {
    return lines.stream()
        .map(line -> Terminal.oneLine(line) + "\n")
        .collect(Collectors.joining())
        .getBytes(StandardCharsets.UTF_8);
  }
}
