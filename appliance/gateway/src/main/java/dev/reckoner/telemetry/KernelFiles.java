package dev.reckoner.telemetry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads {@code /sys} and {@code /proc}, where any file may be missing or may vanish. */
final class KernelFiles {
  private KernelFiles() {}

  /** Empty if this machine lacks the file, or its sensor fails. */
  static <T> Optional<T> read(Path file, Function<String, T> parser) {
    if (!file.toFile().exists()) {
      return Optional.empty();
    }
    try {
      return Optional.of(parser.apply(Files.readString(file).strip()));
    } catch (IOException | NumberFormatException e) {
      return Optional.empty();
    }
  }

  /** What a folder holds; nothing if this machine lacks it. */
  static List<Path> list(Path folder) {
    return Stream.ofNullable(folder.toFile().list())
        .flatMap(Stream::of)
        .map(folder::resolve)
        .toList();
  }
}
