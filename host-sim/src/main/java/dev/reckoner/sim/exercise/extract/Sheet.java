package dev.reckoner.sim.exercise.extract;

import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.LongStream;
import org.apache.commons.csv.CSVFormat;

/** Streams rows of CSV whose cells a spreadsheet takes for what they are. */
final class Sheet {
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
  private static final int BUFFER_CHARS = 1 << 16;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, n -> n * 10).limit(10).toArray();

  /** Past this, a number with nine decimals would not fit a long. No true one comes near. */
  private static final double LARGEST = 9e9;

  private static final int TIME_DECIMALS = 6;
  private static final long NANOS_PER_MICROSECOND = 1000;

  private final Path file;
  private final OutputStream out;
  private final StringBuilder rows = new StringBuilder();
  private boolean atRowStart = true;
  private long rowCount = -1;
  private long lastEpochSeconds = Long.MIN_VALUE;
  private String lastSecond = "";

  /** A failure to write is a {@link BadInputException} that names the file. */
  Sheet(Path file, OutputStream out) {
    this.file = file;
    this.out = out;
  }

  /** Not counting the first, which has the headings. */
  long rows() {
    return rowCount;
  }

  /** A word of the program's own. */
  void word(String text) {
    try {
      FORMAT.print(text, rows, atRowStart);
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    }
    atRowStart = false;
  }

  /** Digits need no quoting, and the library's search for what does would double their cost. */
  private StringBuilder plainCell() {
    if (!atRowStart) {
      rows.append(FORMAT.getDelimiterString());
    }
    atRowStart = false;
    return rows;
  }

  void blanks(int count) {
    for (int i = 0; i < count; i++) {
      plainCell();
    }
  }

  /**
   * Text from the wire, behind an apostrophe. Without that, a spreadsheet would run =A1, and make a
   * time of 1:2:3, a number of 007 and, in some languages, a date of MAI1. Where the custom is to
   * part cells by semicolons, a semicolon would start a new cell, so it is written as its code.
   */
  void text(String text) {
    word(text.isEmpty() ? "" : "'" + text.replace(";", "\\x3b"));
  }

  void integer(long value) {
    plainCell().append(value);
  }

  /** With up to nine decimals and no exponent. What is not a sound number is left blank. */
  void number(double value, int decimals) {
    plainCell();
    if (Math.abs(value) < LARGEST) {
      long units = Math.round(value * POWERS_OF_TEN[decimals]);
      rows.append(units < 0 ? "-" : "").append(Math.abs(units) / POWERS_OF_TEN[decimals]);
      appendFraction(Math.abs(units) % POWERS_OF_TEN[decimals], decimals);
    }
  }

  void seconds(long nanos) {
    number(Nanos.toSeconds(nanos), TIME_DECIMALS);
  }

  /** As 2024-05-01T14:05:30.250000Z. */
  void utc(long epochNanos) {
    long epochSeconds = epochNanos / Nanos.SECOND;
    if (epochSeconds != lastEpochSeconds) {
      lastEpochSeconds = epochSeconds;
      lastSecond = Instant.ofEpochSecond(epochSeconds).toString().replace("Z", "");
    }
    plainCell().append(lastSecond);
    appendFraction(epochNanos % Nanos.SECOND / NANOS_PER_MICROSECOND, TIME_DECIMALS);
    rows.append('Z');
  }

  /** A leading 1 keeps the fraction's zeros, and then gives way to the point. */
  private void appendFraction(long fraction, int decimals) {
    int point = rows.length();
    rows.append(POWERS_OF_TEN[decimals] + fraction).setCharAt(point, '.');
  }

  void endRow() {
    rows.append(FORMAT.getRecordSeparator());
    atRowStart = true;
    rowCount++;
    if (rows.length() >= BUFFER_CHARS) {
      flush();
    }
  }

  void flush() {
    try {
      out.write(rows.toString().getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    }
    rows.setLength(0);
  }
}
