package dev.reckoner.system;

import static dev.reckoner.system.ReportBrowser.PHONE_PX;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.capture.LogLayout;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.sim.report.Console;
import dev.reckoner.sim.report.HtmlReport;
import dev.reckoner.sim.report.Plot;
import dev.reckoner.sim.report.Table;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Reads the commands' reports in Chromium: on a desktop, on a phone and on paper. */
class ReportPageTest {
  private static final String MARKUP = "</script><img src=x>";
  private static final String LONG_NAME = "range-north-hangar-7-cockpit-";
  private static final String FIVE_ALGORITHMS =
      "study --sweep threshold=0.5:5.5:0.5 --sweep algorithm=FPW,RPW,RVW,FVW,FPB";

  private static final String TWO_GROUPS =
      """
      seconds = 2
      warm_up_s = 1
      [[site]]
      name = "lab"
      [[entities]]
      name = "jets"
      count = 5
      [[entities]]
      name = "tanks that the northern range keeps in its seventh hangar"
      platform = "tank"
      count = 5
      [[host]]
      name = "bare"
      max_packets_per_second = 100
      """;

  @TempDir static Path folder;
  private static ReportBrowser browser;
  private static Path capture;
  private static final Map<String, Path> REPORTS = new HashMap<>();

  @BeforeAll
  static void start() {
    browser = new ReportBrowser();
    capture = folder.resolve("traffic.pcap");
    Console.run(
            "traffic --entities 300 --seconds 6 --threshold 0.3 --radio-nets 2 --talk-percent 100 --json --out",
            capture)
        .json();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void noScriptHasFailed() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
  }

  /** Runs a command, once however many tests read its report. */
  private static Path report(String words, Object... more) {
    return REPORTS.computeIfAbsent(
        words + List.of(more),
        unused -> {
          Path page = folder.resolve(REPORTS.size() + ".html");
          Console run =
              Console.run(
                  words, Stream.concat(Stream.of(more), Stream.of("--html", page)).toArray());
          assertThat(run.exit()).as(run.err()).isZero();
          return page;
        });
  }

  private static Path compare(int hosts) throws IOException {
    String config =
        IntStream.range(0, hosts)
            .mapToObj(
                i ->
                    "[[dis_host]]\nname = '%s%d'\nlisten = '127.0.0.1:0'\nsend_to = '127.0.0.1:%d'\nmax_packets_per_second = %d\n"
                        .formatted(LONG_NAME, i, 3002 + i, 200 + i))
            .collect(Collectors.joining());
    return report(
        "compare --config", Files.writeString(folder.resolve(hosts + ".toml"), config), capture);
  }

  private static Path plan(String more, String... sweeps) throws IOException {
    Path file = Files.writeString(folder.resolve(more.hashCode() + ".toml"), TWO_GROUPS + more);
    return report(
        "plan --no-progress",
        Stream.concat(Stream.of(file), Stream.of(sweeps).map(sweep -> "--sweep=" + sweep))
            .toArray());
  }

  private static Path widePlan() throws IOException {
    return plan(
        "",
        "site.lab.network=ethernet,fddi,switch",
        "entities.jets.count=5,10",
        "entities.tanks that the northern range keeps in its seventh hangar.count=5,10",
        "dead_reckoning.heartbeat_s=2.5",
        "dead_reckoning.receiver_time=timestamp",
        "host.bare.max_packets_per_second=123456");
  }

  private static Path widestOf(String command) throws IOException {
    return switch (command) {
      case "compare" -> compare(20);
      case "study" -> report(FIVE_ALGORITHMS);
      case "plan" -> widePlan();
      default -> report("verify", Path.of("../../host-sim/scenarios/verify/silent-sender.toml"));
    };
  }

  /** Line breaks may fall anywhere in a long name, and a PDF's reader drops a hyphen before one. */
  private static String joined(String text) {
    return text.replaceAll("[\\s-]", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"compare", "study", "plan", "verify"})
  void paperHasEveryCellAndEachTitleWithItsPlot(String command) throws Exception {
    browser.open(widestOf(command), PHONE_PX, "dark");
    List<String> sheets = browser.printSheets(folder);
    String text = String.join("\n", sheets);
    Map<String, Long> printed =
        Stream.of(text.split("\\s+")).collect(groupingBy(word -> word, counting()));
    assertThat(browser.cellsGiven(true).stream().collect(groupingBy(cell -> cell, counting())))
        .isNotEmpty()
        .allSatisfy(
            (cell, times) ->
                assertThat(printed.getOrDefault(cell, 0L)).as(cell).isGreaterThanOrEqualTo(times));
    assertThat(joined(text))
        .contains(browser.cellsGiven(false).stream().map(ReportPageTest::joined).toList());

    // A chart stands between its title and the label of its x axis.
    List<String> figures =
        browser.strings(
            """
            return [...document.querySelectorAll("figure")].map(figure =>
              ["figcaption span", "p", ".x-label"].map(part => figure.querySelector(part).textContent).join(""))
            """);
    assertThat(figures)
        .isNotEmpty()
        .allSatisfy(
            figure ->
                assertThat(sheets)
                    .as(figure)
                    .anyMatch(sheet -> joined(sheet).contains(joined(figure))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"compare", "study", "plan", "verify"})
  void aPhoneShowsEveryCellAndCutsNothing(String command) throws IOException {
    browser.open(widestOf(command), PHONE_PX, "light");
    assertThat(browser.outOfSight(PHONE_PX)).isEmpty();
    assertThat(new HashSet<>(browser.texts("td")))
        .containsAll(new HashSet<>(browser.cellsGiven(true)))
        .containsAll(new HashSet<>(browser.cellsGiven(false)));
  }

  @Test
  void aCutTableKeepsAMeanWithItsPeak() throws IOException {
    browser.open(compare(1), PHONE_PX, "light");
    assertThat(browser.texts("thead"))
        .anyMatch(head -> head.contains("Packets/s\nmeanPackets/s\npeak"))
        .anyMatch(head -> head.contains("Error m\nmeanError m\n99%Error m\nmax"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"compare", "study", "plan"})
  void eachSeriesHasOneLookAndNoTwoAreAlikeInGrey(String command) throws IOException {
    browser.open(widestOf(command));
    Function<String, String> name = entry -> entry.substring(0, entry.indexOf('\t'));
    assertThat(browser.swatches().stream().distinct().map(name))
        .hasSizeGreaterThan(3)
        .doesNotHaveDuplicates();
    assertThat(
            browser.marksInGrey().stream()
                .distinct()
                .map(entry -> entry.substring(entry.indexOf('\t'))))
        .doesNotHaveDuplicates();
  }

  @Test
  void darkModeIsDarkButPaperStaysWhite() throws IOException {
    browser.open(compare(1), PHONE_PX, "dark");
    String colours =
        "const style = getComputedStyle(document.body); return [style.backgroundColor, style.color]";
    List<String> dark = browser.strings(colours);
    List<String> darkSwatches = browser.swatches();
    browser.executeScript("dispatchEvent(new Event('beforeprint'))");
    List<String> printedSwatches = browser.swatches();
    assertThat(dark).containsExactly("rgb(18, 22, 28)", "rgb(228, 232, 238)");
    assertThat(browser.strings(colours)).first().isEqualTo("rgb(255, 255, 255)");
    browser.open(compare(1));
    assertThat(browser.swatches()).isEqualTo(printedSwatches).isNotEqualTo(darkSwatches);
  }

  @Test
  void namesThatDoNotFitUnderAnAxisAreListedBelowIt() {
    browser.open(
        report("study --sweep algorithm=STATIC,FPW,RPW,RVW,FVW,FPB,RPB,RVB,FVB,THIRD"),
        PHONE_PX,
        "light");
    assertThat(browser.figure("PDUs sent").getText()).contains("1: STATIC; 2: FPW", "10: THIRD.");
  }

  @Test
  void compareStartsWithTheCapAndTheFigureThatProvesItHeld() throws IOException {
    browser.open(compare(1));
    List<String> row = browser.texts(".table:first-of-type tbody tr:last-child td");
    assertThat(row).containsSubsequence(LONG_NAME + 0, "200", "yes");
    assertThat(Integer.parseInt(row.get(2))).isBetween(180, 200);
    assertThat(browser.texts("h1 + .answer"))
        .singleElement()
        .asString()
        .startsWith(
            "The cap held: "
                + LONG_NAME
                + "0 got at most "
                + row.get(2)
                + " packets in any one second, with a cap of 200");
  }

  @Test
  void aCutOffCaptureIsOwnedUpToAtTheTopOfEveryReport() throws IOException {
    byte[] whole = Files.readAllBytes(capture);
    Path cut = Files.write(folder.resolve("cut.pcap"), Arrays.copyOf(whole, whole.length - 9));
    String recorded =
        "[[entities]]\ncount = 1\nmodel = 'recorded'\ntrack = 'cut.pcap'\ntrack_entity = '1:1:1'\n";
    for (Path page :
        List.of(
            report("compare", cut), report("study --entity 1:1:1 --track", cut), plan(recorded))) {
      browser.open(page);
      assertThat(browser.texts("h1 + .caveat, .answer + .caveat"))
          .first()
          .asString()
          .contains("cut off after packet");
    }
  }

  @Test
  void wholeSecondTimesAreOwnedUpToBesideTheAnswer() throws IOException {
    List<byte[]> reports = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      byte[] pdu = EntityStatePdu.create(6, EntityKey.of(1, 1, 1, 1), 0);
      EntityStatePdu.putLocation(pdu, EntityStatePdu.LOCATION, 4e6, 3e6 + i, 4e6);
      reports.add(pdu);
    }
    Path log = Files.write(folder.resolve("kdis.log"), LogLayout.KDIS.file(reports));
    browser.open(report("study --entity 1:1:1 --track", log));
    assertThat(browser.texts(".answer ~ .caveat")).anyMatch(text -> text.contains("whole seconds"));
    browser.open(report("compare", log));
    assertThat(browser.texts(".answer ~ .caveat")).anyMatch(text -> text.contains("whole seconds"));
  }

  @Test
  void aPcapWithWholeSecondTimesIsOwnedUpToBesideTheVerdict() {
    browser.open(report("compare", Needs.shared("captures/vr-forces-engagement-v5.pcap")));
    assertThat(browser.texts(".answer + .caveat"))
        .anyMatch(text -> text.contains("wake-ups are too low"));
  }

  @Test
  void howATrackWasReadIsBesideTheAnswer() throws IOException {
    String rows =
        IntStream.range(0, 300)
            .mapToObj(
                i ->
                    String.format(
                        Locale.ROOT,
                        "%d,%.5f,%.5f,3000\n",
                        i * 13 / 10,
                        36 + 0.02 * Math.sin(i / 100.0),
                        -117 + 0.02 * Math.cos(i / 100.0)))
            .collect(Collectors.joining());
    Path track =
        Files.writeString(folder.resolve("flight.csv"), "Time (s),Lat,Lon,Alt (ft)\n" + rows);
    browser.open(report("study --threshold 0.5 --track", track));
    assertThat(String.join(" ", browser.texts(".answer ~ .caveat:not(.table ~ *)")))
        .contains(
            "Columns:",
            "Alt (ft)",
            "Positions are rounded",
            "Times are rounded to 1 s",
            "cannot be trusted");
  }

  @Test
  void aScenariosNoteFollowsItsAnswerWhichIsInWords() {
    browser.open(
        report(
            "plan --no-progress --sweep seconds=1 --sweep warm_up_s=1 --sweep entities.blue.count=3 --sweep entities.red.count=3",
            Path.of("../../host-sim/scenarios/plan/5-how-far-apart.toml")));
    assertThat(browser.texts(".answer"))
        .first()
        .asString()
        .matches(
            "Where the receiver time is arrival.*, the distance of link trunk can be up to [\\d,]+ km with the mean error at most 1 m\\.");
    assertThat(browser.texts(".answer + .caveat"))
        .singleElement()
        .asString()
        .contains("The mean includes");
  }

  @Test
  void sweptSettingsHaveWordsAndUnits() throws IOException {
    browser.open(report("study --sweep heartbeat=1,2,3"));
    assertThat(browser.texts("h2"))
        .hasSize(3)
        .doesNotHaveDuplicates()
        .contains("FPW with a threshold of 1 m, heartbeat 2 s");
    assertThat(browser.texts("th")).contains("Heartbeat\ns");
    assertThat(browser.texts(".x-label")).contains("Heartbeat, s");

    browser.open(widePlan());
    assertThat(browser.texts("th")).contains("Number of jets", "Limit of host bare\npackets/s");
    assertThat(browser.texts("th, figcaption, .x-label, .legend"))
        .noneMatch(text -> text.contains("_"));
    assertThat(browser.texts(".legend button"))
        .contains(
            "Number of jets: 10, number of tanks that the northern range keeps in its seventh hangar: 5");

    browser.open(
        plan(
            "",
            "site.lab.network=ethernet",
            "site.lab.layout=bus,star",
            "site.lab.resend=false,true"));
    assertThat(browser.texts(".x-label")).contains("Cable layout at site lab");
    assertThat(browser.texts(".legend button"))
        .containsOnly(
            "Resending of dropped PDUs at site lab: off",
            "Resending of dropped PDUs at site lab: on");
  }

  @Test
  void anyRunOfAStudyCanBeChosen() {
    browser.open(report(FIVE_ALGORITHMS));
    // A body-axis algorithm follows a circle exactly, so it sends only its 31 heartbeats in 157 s.
    assertThat(browser.texts("h1 + .answer"))
        .singleElement()
        .asString()
        .startsWith("Of 55 runs, FPB with a threshold of 0.5 m sends the fewest: 0.1974 PDU/s");
    List<WebElement> runs = browser.findElements(By.tagName("option"));
    assertThat(runs).hasSize(55);
    runs.get(34).click();
    String rate = browser.texts("tbody tr:nth-child(35) td").get(5);
    assertThat(browser.findElement(By.className("choice")).getText())
        .contains("\nFVW with a threshold of 1 m\n", ": " + rate + " PDU/s", "From above");
    browser.findElement(By.cssSelector("[title=Next]")).click();
    assertThat(browser.texts(".choice h2")).containsExactly("FVW with a threshold of 1.5 m");
  }

  /** The PDUs in a figure's view, which it gives as long as they are too many to mark. */
  private static int crowdedPdus(WebElement figure) {
    Matcher note = Pattern.compile("\\d+ of (\\d+) are marked").matcher(figure.getText());
    return note.find() ? Integer.parseInt(note.group(1)) : 0;
  }

  @Test
  void crowdedMarksAreThinnedUntilTheReaderZoomsIn() {
    browser.open(report("study --threshold 0.5"));
    assertThat(crowdedPdus(browser.figure("Position error over the first 10 PDUs"))).isZero();
    WebElement map = browser.figure("From above");
    assertThat(map.getText()).containsPattern("Threshold PDU: \\d\\d of 392 are marked");
    WebElement errors = browser.figure("Position error");
    WebElement chart = errors.findElement(By.className("chart"));
    chart.sendKeys("+");
    assertThat(crowdedPdus(errors)).isBetween(195, 210);
    chart.sendKeys("+++", Keys.ARROW_LEFT);
    assertThat(crowdedPdus(errors)).isZero();
    errors.findElement(By.cssSelector("[title='Show all']")).click();
    assertThat(crowdedPdus(errors)).isEqualTo(392);
    WebElement area = errors.findElement(By.className("u-over"));
    new Actions(browser)
        .clickAndHold(area)
        .moveByOffset(area.getSize().width / 4, 0)
        .release()
        .perform();
    assertThat(crowdedPdus(errors)).isBetween(95, 108);
  }

  @Test
  void twoFingersZoomAPlot() {
    browser.open(report("study --threshold 0.5"), PHONE_PX, "light");
    WebElement errors = browser.figure("Position error");
    browser.spreadFingers(errors, 0.2);
    await().untilAsserted(() -> assertThat(crowdedPdus(errors)).isBetween(125, 145));
  }

  @Test
  void textStaysText() {
    List<Double> points = List.of(3.0, 1.0, 2000.0);
    Path page = folder.resolve("markup.html");
    new HtmlReport(MARKUP)
        .warnings(List.of(MARKUP))
        .table(new Table<>(points).column("name", MARKUP, row -> MARKUP))
        .choice(
            MARKUP,
            List.of(MARKUP),
            name -> name,
            (name, part) ->
                part.plot(
                    new Plot(name, name, name).logIfWide().line(name, points, x -> x, x -> x)))
        .write(page);
    browser.open(page);
    assertThat(browser.texts("h1, .caveat, th, td, option, figcaption, .x-label, .legend"))
        .hasSize(10)
        .allMatch(text -> text.contains(MARKUP));
    assertThat(browser.findElements(By.tagName("img"))).isEmpty();
  }
}
