package dev.reckoner.input;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedReader;

/** Opens the text files that users save. */
public final class TextFiles {
  private static final int MAX_SMALL_CHARS = 1 << 20;

  private TextFiles() {}

  /** Reads UTF-8, with or without a byte-order mark. Any other encoding fails while reading. */
  public static BufferedReader open(Path file) throws IOException {
    return new BufferedReader(
        new InputStreamReader(
            BOMInputStream.builder().setPath(file).get(), StandardCharsets.UTF_8.newDecoder()));
  }

  /**
   * Reads UTF-8, or UTF-16 with a byte-order mark. A byte of any other encoding becomes U+FFFD, so
   * that an accent in a title does not make a table's numbers unreadable.
   */
  public static BufferedReader openTable(Path file) throws IOException {
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    return new BufferedReader(
        new InputStreamReader(
            bytes, Objects.requireNonNullElse(bytes.getBOMCharsetName(), "UTF-8")));
  }

  /** Reads a whole file of settings, certificates or the like, which may have up to 1 MiB. */
  public static String readSmall(Path file) throws IOException {
    try (BufferedReader reader = open(file)) {
      String text = IOUtils.toString(new BoundedReader(reader, MAX_SMALL_CHARS + 1));
      if (text.length() > MAX_SMALL_CHARS) {
        throw new IOException("larger than the limit of 1 MiB");
      }
      return text;
    }
  }
}
