package dev.reckoner.sim.watch.monitor;

import dev.reckoner.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.sqlite.SQLiteErrorCode;
import org.tinylog.Logger;

/** Finds the file of a monitor's history. Each broker has its own, since it has its own fleet. */
final class HistoryFolder {
  private static final int MAX_MONITORS = 100;
  private static final int MAX_NAME_CHARS = 200;

  private HistoryFolder() {}

  /** The place that the XDG Base Directory Specification gives a program's history. */
  static Path usual(Map<String, String> environment) {
    Path state = Path.of(environment.getOrDefault("XDG_STATE_HOME", ""));
    Path home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
    return (state.isAbsolute() ? state : home.resolve(".local/state")).resolve("reckoner");
  }

  /** Takes the first of this broker's files that no other monitor has open. */
  static HistoryStore open(Path folder, String brokerUrl) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new BadInputException(cannotKeep(folder) + BadInputException.why(e), e);
    }
    String broker = brokerUrl.replaceFirst(".*://", "").replaceAll("[^\\w.-]+", "-");
    String stem = "monitor-" + broker.substring(0, Math.min(broker.length(), MAX_NAME_CHARS));
    for (int copy = 1; ; copy++) {
      Path file = folder.resolve(stem + (copy == 1 ? "" : "." + copy) + ".db");
      try {
        return new HistoryStore(
            file.toUri().toASCIIString(), file.toString(), HistoryStore.MAX_BYTES);
      } catch (SQLException e) {
        if (e.getErrorCode() != SQLiteErrorCode.SQLITE_BUSY.code || copy == MAX_MONITORS) {
          throw new BadInputException(cannotKeep(file) + e.getMessage(), e);
        }
      }
    }
  }

  /** For a folder that the user did not ask for, whose faults must not keep the page away. */
  static HistoryStore openOrMakeDo(Path folder, String brokerUrl) {
    try {
      return open(folder, brokerUrl);
    } catch (BadInputException e) {
      Logger.warn("{}; name another folder with --history", e.getMessage());
      return HistoryStore.inMemory("The history is in memory only: " + e.getMessage());
    }
  }

  private static String cannotKeep(Path place) {
    return "cannot keep the history in " + place + ": ";
  }
}
