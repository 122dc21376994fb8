package dev.reckoner.admin;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.box.EntityListing;
import dev.reckoner.box.Why;
import dev.reckoner.config.Config;
import dev.reckoner.input.BadInputException;
import dev.reckoner.output.Terminal;
import dev.reckoner.runtime.Dump;
import dev.reckoner.runtime.Gateway;
import dev.reckoner.telemetry.Telemetry;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.function.Supplier;
import org.tinylog.Logger;

/** What the running box does for each command on its admin socket. */
public final class AdminCommands {
  private AdminCommands() {}

  public static Map<String, AdminServer.Handler> of(
      Gateway gateway, Telemetry telemetry, Supplier<Config> reread) {
    return Map.of(
        "status", (unused, body) -> body.write(telemetry.statusJson()),
        "activity", (unused, body) -> body.write(JSON.std.asBytes(Activity.of(gateway, telemetry))),
        "why", (entity, body) -> why(gateway, entity, body),
        "entities", (pattern, body) -> entities(gateway, pattern, body),
        "release", (entity, body) -> body.write(AdminServer.line(release(gateway, entity))),
        "dump", (which, body) -> Dump.write(gateway, which.equals("rejected"), body),
        "reload",
            (unused, body) -> {
              reload(gateway, reread);
              body.write(AdminServer.line("Reloaded."));
            });
  }

  private static void why(Gateway gateway, String entity, OutputStream body) throws IOException {
    Why why = new Why(entity);
    for (boolean more = true; more; ) {
      more = Slices.runNext(gateway, why);
    }
    for (String line : why.lines()) {
      body.write(AdminServer.line(line));
    }
  }

  private static void entities(Gateway gateway, String pattern, OutputStream body)
      throws IOException {
    EntityListing listing = new EntityListing(pattern);
    for (boolean more = true; more; listing.drainTo(body)) {
      more = Slices.runNext(gateway, listing);
    }
  }

  private static String release(Gateway gateway, String entity) {
    int released = gateway.call(box -> box.release(entity, gateway.nowNanos())).join();
    String line =
        released == 0
            ? (entity.isBlank() ? "Nothing is held." : entity.strip() + " is not held.")
            : "Released " + released + (released == 1 ? " entity." : " entities.");
    Logger.info("release: {}", Terminal.oneLine(line));
    return line;
  }

  /** Applies the file as it is now, or logs and throws the reason why not. */
  public static void reload(Gateway gateway, Supplier<Config> reread) {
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
  }
}
