package dev.reckoner.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.sim.report.HtmlReport;
import dev.reckoner.sim.report.Plot;
import dev.reckoner.sim.report.Table;
import dev.reckoner.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportPageTest {
  private record Row(String name, double value) {}

  private static final String MARKUP = "</script><img src=x>";

  @TempDir Path folder;

  private final Table<Row> table =
      new Table<>(List.of(new Row("=1+1", -12345.678), new Row("a,\033b", Double.NaN)))
          .column("name", "Name", Row::name)
          .column("value_m", "Value\nm", Row::value)
          .detail("length", row -> row.name.length());

  @Test
  void aBrowserDrawsThePageAndKeepsTextAsText() throws Exception {
    List<String> command = new ArrayList<>(List.of(Needs.program("chromium")));
    List<Double> points = List.of(3.0, 1.0, 2000.0);
    Path page = folder.resolve("report.html");
    new HtmlReport(MARKUP)
        .table(table)
        .plot(new Plot("Graph", "x", "y").logIfWide().line(MARKUP, points, x -> x, x -> x))
        .plot(
            new Plot("Map", "x", "y").asMap().add("dots", Plot.Style.DOTS, points, x -> x, x -> -x))
        .write(page);
    if ("root".equals(System.getProperty("user.name"))) {
      command.add("--no-sandbox");
    }
    command.addAll(
        List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--enable-logging=stderr",
            "--user-data-dir=" + folder.resolve("profile"),
            "--dump-dom",
            page.toUri().toString()));
    Path dump = folder.resolve("dump.txt");
    Process browser =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(dump.toFile()).start();
    try {
      assertThat(browser.waitFor(60, TimeUnit.SECONDS)).isTrue();
    } finally {
      browser.destroy();
    }
    String dom = Files.readString(dump);
    assertThat(dom)
        .contains("<h1>&lt;/script&gt;&lt;img src=x&gt;</h1>", ">-12346</td>")
        .doesNotContain("<img", "Uncaught");
    assertThat(dom.split("<canvas", -1)).hasSize(3);
  }
}
