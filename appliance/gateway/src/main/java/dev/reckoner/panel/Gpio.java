package dev.reckoner.panel;

import dev.reckoner.config.Pin;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks for GPIO without Pi4J, so that a machine with none does not pay for loading it. */
public final class Gpio {
  public static final Path DEVICES = Path.of("/dev");

  private Gpio() {}

  public static List<Path> chips(Path devices) {
    File[] chips = devices.toFile().listFiles((folder, name) -> name.startsWith("gpiochip"));
    return chips == null ? List.of() : Stream.of(chips).map(File::toPath).sorted().toList();
  }

  /** Why this user cannot drive a panel here, if so. */
  public static Optional<String> obstacle(Path devices) {
    List<Path> chips = chips(devices);
    if (chips.isEmpty()) {
      return Optional.of("this machine has no GPIO");
    }
    return chips.stream().anyMatch(Files::isWritable)
        ? Optional.empty()
        : Optional.of("no permission for " + chips.get(0) + "; add this user to the group gpio");
  }

  /** Why the panel's own code cannot have these lines, if so. It loads Pi4J, but claims no line. */
  public static Optional<String> rehearse(Map<Pin, Integer> gpios) {
    try {
      Pi4jWiring.rehearse(gpios);
      return Optional.empty();
    } catch (RuntimeException | LinkageError e) {
      return Optional.of(reason(e));
    }
  }

  static String reason(Throwable failure) {
    Throwable cause = failure.getCause();
    return Objects.toString(failure.getMessage(), failure.toString())
        + (cause == null ? "" : ": " + cause.getMessage());
  }
}
