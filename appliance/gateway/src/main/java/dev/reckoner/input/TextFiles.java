package dev.reckoner.input;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.commons.io.input.BOMInputStream;

/** Opens the text files that users save. */
public final class TextFiles {
  private TextFiles() {}

  /** Reads UTF-8, with or without a byte-order mark. Any other encoding fails while reading. */
  public static BufferedReader open(Path file) throws IOException {
    return new BufferedReader(
        new InputStreamReader(
            BOMInputStream.builder().setPath(file).get(), StandardCharsets.UTF_8.newDecoder()));
  }
}
