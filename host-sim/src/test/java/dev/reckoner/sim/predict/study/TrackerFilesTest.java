package dev.reckoner.sim.predict.study;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.sim.report.Console;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One climbing turn, saved in the shapes of several programs, must always give one answer. */
class TrackerFilesTest {
  private static final String PLAIN = "time,lat,lon,height/{s},{lat},{lon},{m}";

  @TempDir Path folder;

  /** The shape is lines split by slashes, of which the last is written for each of 12 times. */
  private static String table(String shape) {
    int last = shape.lastIndexOf('/') + 1;
    return shape.substring(0, last).replace('/', '\n')
        + IntStream.range(0, 12)
            .mapToObj(i -> row(shape.substring(last), i) + "\n")
            .collect(Collectors.joining());
  }

  private static String row(String template, int i) {
    long unix = 1_588_748_800 + 5L * i;
    double feet = 9000 + 40 * i * i;
    String iso = Instant.ofEpochSecond(unix).toString();
    return template
        .replace("{s}", "" + 5 * i)
        .replace("{ms}", "" + 5000 * i)
        .replace("{unix}", "" + unix)
        .replace("{iso}", iso)
        .replace("{clock}", iso.substring(11, 19))
        .replace("{lat}", String.format(Locale.ROOT, "%.6f", 50 + 0.005 * i))
        .replace("{lon}", String.format(Locale.ROOT, "%.6f", -8 - 0.0002 * i * i))
        .replace(
            "{dms}",
            String.format(
                Locale.ROOT,
                "50°%d'%d\"N\t8°%d'%.2f\"W",
                18 * i / 60,
                18 * i % 60,
                12 * i * i / 1000,
                0.72 * i * i % 60))
        .replace("{ft}", "" + feet)
        .replace("{m}", "" + feet * 0.3048)
        .replace("{roll}", "" + 20 * (i % 2))
        .replace('~', '\n');
  }

  private Console study(String options, String text) throws IOException {
    return Console.run(
        ("study " + options).strip() + " --track",
        Files.writeString(folder.resolve("track.csv"), text));
  }

  private void assertSameAsPlain(Console run) throws IOException {
    JsonNode plain = study("--json", table(PLAIN)).json();
    for (String field : new String[] {"pdus", "seconds", "rms_error_m"}) {
      assertThat(run.json().get(field).asDouble())
          .as(field)
          .isCloseTo(plain.get(field).asDouble(), within(1e-5));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      value = {
        "timestamp,latitude,longitude,altitude_ft/{iso},{lat},{lon},{ft} => \"altitude_ft\" in feet",
        "Timestamp,UTC,Callsign,Position,Altitude,Speed,Direction/{unix},{iso},T1,\"{lat},{lon}\",{ft},1,2 => feet (as Flightradar24",
        "time,icao24,lat,lon,baroaltitude,geoaltitude,lastposupdate/{unix},abc,{lat},{lon},0,{m},{unix}.25 => Not used: \"time\", \"baroaltitude\"",
        "timestamp,hex,lat,lon,alt_baro/{unix}000,abc,{lat},{lon},{ft} => milliseconds (a Unix time",
        "Milliseconds,Latitude,Longitude,Altitude,Bank,GyroHeading,TrueHeading/{ms},{lat},{lon},{ft},0,0,0 => heading from \"TrueHeading\"",
        "time,lat,lon,elevation,accuracy,bearing/{iso},{lat},{lon},{m},4, => Not used: \"bearing\"",
        "time,lat,lon,hMSL/,(deg),(deg),(m)/{iso},{lat},{lon},{m} => \"hMSL\" in metres.",
        "#airframe_info, v=\"1\"/#yyy-mm-dd, hh:mm:ss, degrees, degrees, ft Baro, ft msl/  Lcl Date, Lcl Time, Latitude, Longitude, AltB, AltMSL/2020-05-06, {clock}, {lat}, {lon}, 0, {ft} => \"AltMSL\" in feet",
        "_real,_time | _totl,_time | __lat,__deg | __lon,__deg | __alt,ftmsl | __alt,ftagl |/0 | {s} | {lat} | {lon} | {ft} | 0 | => \"__alt,ftmsl\" in feet",
        "time\tlat\tlon\talt/{s}\t{dms}\t{m} => \"alt\" names no unit, and is taken as metres",
        "time,lat,lon,height/-9,0,0,0/-5,,,/{s},{lat},{lon},{m} => latitude 0, longitude 0: 1."
      })
  void eachShapeGivesTheSameAnswerAndSaysHow(String shape, String said) throws IOException {
    Console run = study("--json", table(shape));
    assertSameAsPlain(run);
    assertThat(run.err()).contains(said);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      value = {
        "time,lat,lon,alt/{ms},{lat},{lon},{ft} => --length-unit ft --time-unit ms",
        "Zeit,Breite,lon,Höhe,alt/{s},{lat},{lon},{m},0 => --columns time=Zeit,lat=Breite,height=höhe",
        "time,callsign,lat,lon,height/{s},B2,1,1,0~{s},A1,{lat},{lon},{m} => --entity a1"
      })
  void optionsSayWhatTheFileDoesNot(String shape, String options) throws IOException {
    assertSameAsPlain(study("--json " + options, table(shape)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
  void aSpreadsheetsOwnEncodingIsRead(String encoding) throws IOException {
    String text =
        table("Vol d'été/time;lat (°);lon (°);height/{s};{lat};{lon};{m}").replace('.', ',');
    Path file = Files.writeString(folder.resolve("saved.txt"), text, Charset.forName(encoding));
    assertSameAsPlain(Console.run("study --json --track", file));
  }

  @Test
  void theSummaryAndThePageBothSayHowTheFileWasRead() throws IOException {
    Path page = folder.resolve("page.html");
    Path file =
        Files.writeString(
            folder.resolve("track.csv"),
            table("time,lat,lon,alt_ft,course/{s},{lat},{lon},{ft},0"));
    assertThat(Console.run("study --track", file, "--html", page).out())
        .contains("\"alt_ft\" in feet");
    assertThat(page).content(UTF_8).contains("in feet", "Not used");
  }

  @Test
  void severalAircraftAreNeverJoined() throws IOException {
    assertThat(study("", table("time,icao24,lat,lon/{s},b2,1,1~{s}.5,a1,{lat},{lon}")).refusal())
        .contains("--entity", "b2 (12), a1 (12)");
  }

  @ParameterizedTest
  @CsvSource({"dmy, 2", "mdy, 2592002"})
  void theOrderOfDayAndMonthCanBeGiven(String order, double seconds) throws IOException {
    String text = "time,x,y\n05/06/2020 23:59:59,0,0\n06/06/2020 00:00:01,9,0\n";
    String step = " --step " + seconds / 1000;
    assertThat(study("--json --date-order " + order + step, text).json().get("seconds").asDouble())
        .isEqualTo(seconds);
  }

  @Test
  void rollCountsWithoutAHeading() throws IOException {
    String text =
        table(
            "\"time\"\t\"lat\"\t\"lon\"\t\"height\"\t\"Roll angle (deg)\"/{s}\t{lat}\t{lon}\t{m}\t{roll}");
    String options = "--json --threshold 1000 --orientation-threshold 4.5";
    // Of 220 degrees of roll, each report takes 4.5, and each of ten reversals hides under 9.
    assertThat(study(options, text).json().get("threshold_pdus").asInt()).isBetween(28, 49);
    assertThat(study(options + " --columns roll=", text).json().get("threshold_pdus").asInt())
        .isLessThan(11);
  }

  @Test
  void everyRepairIsCounted() throws IOException {
    assertThat(
            study(
                    "",
                    "time,x,y,z\n1,1,0,0\n0,0,0,0\n1,1,0,0\n2,2,0,\n3,,,\n4,4,0,0\n60,60,0,0\nLanded\n61,61,1")
                .err())
        .contains(
            "put in order: 1.",
            "repeating a time: 1.",
            "Lines of text among the rows, which were left out: 1.",
            "cut short: 1.",
            "lack of a time or a position: 1.",
            "Blank cells of z, which were filled from their neighbours: 1.",
            "Gaps between rows: 1, the longest of 56 s.");
  }
}
