package dev.reckoner.sim.report;

import dev.reckoner.output.OutputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;

/**
 * A page of text, tables and plots in one file that needs no network. Its content travels as JSON
 * and is put into the page as text, so none of it can become markup.
 */
public final class HtmlReport {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final String OWN = "/dev/reckoner/sim/report/";

  private static final List<String> SCRIPTS =
      List.of("dom.js", "tables.js", "looks.js", "marks.js", "zoom.js", "plots.js", "report.js");

  /** The kind of a block of text is its tag, and after a dot any class. */
  private record Block(String kind, Object content) {}

  private record Option(String name, List<Block> blocks) {}

  private record Choice(String label, List<Option> options) {}

  private final List<Block> blocks = new ArrayList<>();

  public HtmlReport(String title) {
    add("h1", title);
  }

  private HtmlReport() {}

  /** What the reader came for, set off from the rest. */
  public HtmlReport answer(String text) {
    return add("p.answer", text);
  }

  /** What the reader must know to take the answer rightly. */
  public HtmlReport caveat(String text) {
    return add("p.caveat", text);
  }

  public HtmlReport warnings(List<String> warnings) {
    warnings.forEach(warning -> caveat("Warning: " + warning));
    return this;
  }

  public HtmlReport heading(String text) {
    return add("h2", text);
  }

  public HtmlReport paragraph(String text) {
    return add("p", text);
  }

  public HtmlReport preformatted(String text) {
    return add("pre", text);
  }

  public HtmlReport table(Table<?> table) {
    return add("table", table.forPage());
  }

  /**
   * Plots that follow each other share a row. One with no points is left out, and one with too many
   * series to read becomes several.
   */
  public HtmlReport plot(Plot plot) {
    plot.parts().forEach(part -> add("plot", part));
    return this;
  }

  /**
   * Lets the reader choose which of some items to see.
   *
   * @param label what an item is called, such as "Run"
   * @param content adds an item's text, tables and plots to its own part of the page
   */
  public <T> HtmlReport choice(
      String label, List<T> items, Function<T, String> name, BiConsumer<T, HtmlReport> content) {
    List<Option> options = new ArrayList<>();
    for (T item : items) {
      HtmlReport part = new HtmlReport();
      content.accept(item, part);
      options.add(new Option(name.apply(item), part.blocks));
    }
    return add("choice", new Choice(label, options));
  }

  private HtmlReport add(String kind, Object content) {
    blocks.add(new Block(kind, content));
    return this;
  }

  public String html() {
    return resource(OWN + "page.html")
        .formatted(
            resource(UPLOT + "uPlot.min.css") + resource(OWN + "report.css"),
            Json.line(blocks).replace("<", "\\u003c"),
            resource(UPLOT + "uPlot.iife.min.js"),
            SCRIPTS.stream().map(name -> resource(OWN + name)).collect(Collectors.joining()));
  }

  public void write(Path file) {
    OutputFile.writeText(file, html());
  }

  private static String resource(String name) {
    try {
      return IOUtils.resourceToString(name, StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
