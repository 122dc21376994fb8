package dev.reckoner.panel;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
}
