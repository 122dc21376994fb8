package dev.reckoner.sim.report;

import dev.reckoner.output.OutputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * A page of text, tables and plots in one file that needs no network. Its content travels as JSON
 * and is put into the page as text, so none of it can become markup.
 */
public final class HtmlReport {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final String OWN = "/dev/reckoner/sim/report/";

  private record Block(String kind, Object content) {}

  private final List<Block> blocks = new ArrayList<>();

  public HtmlReport(String title) {
    add("h1", title);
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
    return add("table", table.shown());
  }

  /** Plots that follow each other share a row. One with no points is left out. */
  public HtmlReport plot(Plot plot) {
    return plot.isEmpty() ? this : add("plot", plot.data());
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
            resource(OWN + "report.js"));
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
