package dev.reckoner.sim.predict.track;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import dev.reckoner.input.BadInputException;
import dev.reckoner.input.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BoundedReader;
import org.jspecify.annotations.Nullable;

/** A track's file as a row of headings, which may lie below a title, and the rows under it. */
record TrackTable(
    Path file, char separator, int titleLines, List<String> above, Headings headings) {
  private static final int MOST_TITLE_LINES = 200;

  /** A heading may be wrapped inside its quotes. */
  private static final int MOST_HEADING_LINES = 20;

  private static final int MOST_HEAD_CHARS = 1 << 20;

  /** Finds the first row that names a time and a position. */
  static TrackTable find(Path file, @Nullable String chosen) {
    List<String> lines = head(file);
    List<String> above = List.of();
    List<String> widest = List.of();
    int widestLine = 0;
    for (int line = 0; line < lines.size(); line++) {
      CsvParser parser = new CsvParser(detecting());
      parser.beginParsing(
          new StringReader(
              String.join(
                      "\n", lines.subList(line, Math.min(line + MOST_HEADING_LINES, lines.size())))
                  + "\n"));
      List<String> cells =
          Arrays.stream(requireNonNullElse(parser.parseNext(), new String[0]))
              .map(cell -> requireNonNullElse(cell, "").strip())
              .toList();
      char separator = parser.getDetectedFormat().getDelimiter();
      parser.stopParsing();
      Headings headings = new Headings(cells, chosen);
      if (headings.areEnough()) {
        return new TrackTable(file, separator, line, above, headings);
      }
      above = cells;
      if (cells.size() > widest.size() && cells.stream().noneMatch(Cells::isNumber)) {
        widest = cells;
        widestLine = line;
      }
    }
    throw new BadInputException(
        "%s:%d: no row names the columns: time, and either latitude, longitude, height or east, north, up or x, y, z%s; found %s. Name others with --columns time=HEADING,latitude=HEADING"
            .formatted(
                file,
                widestLine + 1,
                chosen == null ? "" : ", with " + chosen,
                Cells.quoted(
                    widest.isEmpty() && !lines.isEmpty()
                        ? lines.get(0)
                        : String.join(",", widest))));
  }

  private static List<String> head(Path file) {
    try (BufferedReader reader = TextFiles.openTable(file)) {
      return new BufferedReader(new BoundedReader(reader, MOST_HEAD_CHARS))
          .lines()
          .limit(MOST_TITLE_LINES)
          .toList();
    } catch (UncheckedIOException e) {
      throw BadInputException.forFile(file, requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    }
  }

  /** The library is shown only the headings, since decimal commas below them would mislead it. */
  private static CsvParserSettings detecting() {
    CsvParserSettings settings = new CsvParserSettings();
    settings.setDelimiterDetectionEnabled(true, '\t', '|', ';', ',');
    settings.setFormatDetectorRowSampleCount(1);
    settings.getFormat().setLineSeparator("\n");
    settings.getFormat().setComment('\0');
    settings.setSkipEmptyLines(false);
    settings.setReadInputOnSeparateThread(false);
    settings.setInputBufferSize(1 << 16);
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(MOST_HEAD_CHARS / 8);
    return settings;
  }

  List<List<String>> firstRows(int most) {
    List<List<String>> rows = new ArrayList<>();
    read(most, rows::add);
    return rows;
  }

  void readAll(Consumer<List<String>> reader, TrackNotes notes) {
    notes.count(read(Long.MAX_VALUE, reader), "Lines of text among the rows, which were left out");
  }

  /**
   * Hands over the rows that are not empty, and returns how many it passed over for being a remark
   * or the headings again. An {@link IllegalArgumentException} from the reader is reported with the
   * row's line.
   */
  private long read(long most, Consumer<List<String>> reader) {
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(separator != '\t')
            .setTrim(true)
            .setTrailingData(true)
            .get();
    try (BufferedReader text = TextFiles.openTable(file)) {
      for (int i = 0; i < titleLines; i++) {
        text.readLine();
      }
      CSVParser parser = format.parse(text);
      Iterator<CSVRecord> rows = parser.iterator();
      List<String> first = Arrays.asList(rows.next().values());
      long remarks = 0;
      for (long count = 0; count < most && rows.hasNext(); count++) {
        List<String> row = Arrays.asList(rows.next().values());
        try {
          if (!row.equals(first) && !isRemark(row)) {
            checkWidth(row);
            reader.accept(row);
          } else if (!row.stream().allMatch(String::isEmpty)) {
            remarks++;
          }
        } catch (IllegalArgumentException e) {
          throw problem(parser.getCurrentLineNumber(), e);
        }
      }
      return remarks;
    } catch (UncheckedIOException e) {
      throw new BadInputException(
          file
              + ": a quote is never closed, or the file cannot be read: "
              + requireNonNull(e.getCause()).getMessage(),
          e);
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    }
  }

  /** {@code line} counts from the headings, which are on line 1. */
  BadInputException problem(long line, IllegalArgumentException cause) {
    return new BadInputException(
        file + ":" + (titleLines + line) + ": " + cause.getMessage(), cause);
  }

  private boolean isRemark(List<String> row) {
    for (int i = 1; i < row.size(); i++) {
      if (!row.get(i).isEmpty()) {
        return row.get(0).startsWith("#") && row.size() != headings.size();
      }
    }
    return row.get(0).isEmpty() || !Character.isDigit(row.get(0).charAt(0));
  }

  private void checkWidth(List<String> row) {
    if (row.size() > headings.size()
        && row.stream().skip(headings.size()).anyMatch(cell -> !cell.isEmpty())) {
      throw new IllegalArgumentException(
          "more values than headings; a value that holds the separator needs quotes");
    }
  }
}
