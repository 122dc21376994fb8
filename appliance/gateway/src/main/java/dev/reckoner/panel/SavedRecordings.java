package dev.reckoner.panel;

import dev.reckoner.output.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The captures that the button saves. They are numbered, as a board may not know the date. */
final class SavedRecordings {
  /** Writes one capture. */
  @FunctionalInterface
  interface Recording {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Older ones are deleted, so that the button cannot fill the card. */
  static final int KEPT = 20;

  private static final Pattern NAME = Pattern.compile("recorder-(\\d{6})-\\d{8}T\\d{6}Z\\.pcap");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private SavedRecordings() {}

  /** A power cut leaves either the whole file or none under that name. */
  static Path save(Path folder, Instant now, Recording source) throws IOException {
    Files.createDirectories(folder);
    List<String> names;
    try (Stream<Path> files = Files.list(folder)) {
      names = files.map(file -> file.getFileName().toString()).sorted().toList();
    }
    for (String name : names) {
      if (OutputFile.isLeftover(name, "recorder-")) {
        Files.delete(folder.resolve(name));
      }
    }
    List<MatchResult> earlier =
        names.stream()
            .map(NAME::matcher)
            .filter(Matcher::matches)
            .map(Matcher::toMatchResult)
            .toList();
    int number =
        earlier.isEmpty() ? 1 : Integer.parseInt(earlier.get(earlier.size() - 1).group(1)) + 1;
    Path file =
        folder.resolve(
            String.format(Locale.ROOT, "recorder-%06d-%s.pcap", number, TIME.format(now)));
    OutputFile.write(
        file,
        out -> {
          source.writeTo(out);
          return file;
        });
    for (var old : earlier.subList(0, Math.max(0, earlier.size() + 1 - KEPT))) {
      Files.delete(folder.resolve(old.group()));
    }
    return file;
  }
}
