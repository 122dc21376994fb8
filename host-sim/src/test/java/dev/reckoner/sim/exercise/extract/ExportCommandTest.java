package dev.reckoner.sim.exercise.extract;

import static dev.reckoner.sim.exercise.extract.Skirmish.JET;
import static dev.reckoner.sim.exercise.extract.Skirmish.SURFACE_M;
import static dev.reckoner.sim.exercise.extract.Skirmish.TANK;
import static dev.reckoner.sim.exercise.extract.Skirmish.TRUCK;
import static dev.reckoner.sim.exercise.extract.Skirmish.shot;
import static dev.reckoner.sim.exercise.extract.Skirmish.state;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.capture.LogLayout;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.sim.report.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportCommandTest {
  @TempDir Path folder;

  private Path export(String options, Path capture) {
    Path out = folder.resolve("out.csv");
    Console run = Console.run("export " + options, out, capture);
    assertThat(run.exit()).as(run.err()).isZero();
    return out;
  }

  private static List<CSVRecord> rows(Path file) throws IOException {
    try (CSVParser parser =
        CSVFormat.DEFAULT.builder().setHeader().get().parse(Files.newBufferedReader(file))) {
      return parser.getRecords();
    }
  }

  @Test
  void aTrackHasEachReportInUnitsThatPeopleUse() throws IOException {
    byte[] last = state(JET, "VIPER1", 0, 100);
    EntityStatePdu.setAppearanceBits(last, 0, EntityStatePdu.DEACTIVATED);
    Path capture = new Skirmish().flies(JET, "VIPER1", 0, 0).at(1.25, last).write(folder);
    assertThat(export("--tracks", capture))
        .hasContent(
            """
            time_s,utc,exercise,id,marking,type,force,latitude_deg,longitude_deg,height_m,\
            velocity_east_mps,velocity_north_mps,velocity_up_mps,heading_deg,pitch_deg,roll_deg,\
            appearance,deactivated
            0.000000,2023-11-14T22:13:20.000000Z,1,'1:2:3,'VIPER1,'0:0:0:0:0:0:0,0,0.000000000,\
            0.000000000,1000.0000,100.0000,0.0000,0.0000,90.0000,0.0000,0.0000,0,0
            1.250000,2023-11-14T22:13:21.250000Z,1,'1:2:3,'VIPER1,'0:0:0:0:0:0:0,0,0.000000000,\
            0.000000000,1000.0000,0.0000,0.0000,0.0000,90.0000,0.0000,0.0000,8388608,1
            """);
  }

  @Test
  void aSpanStartsWithARowForEachChosenEntityThatIsLive() throws IOException {
    Path capture =
        new Skirmish()
            .flies(JET, "VIPER1", 0, 60)
            .flies(TRUCK, "TRUCK", 0, 60)
            .at(1, state(TANK, "PARKED", 0, 0))
            .write(folder);
    List<CSVRecord> rows =
        rows(export("--from 32 --until 36 --entity 1:2:* --entity parked --tracks", capture));
    assertThat(rows)
        .extracting(row -> row.get("time_s") + " " + row.get("marking"))
        .containsExactly("32.000000 'VIPER1", "32.000000 'PARKED", "35.000000 'VIPER1");
    assertThat(Double.parseDouble(rows.get(0).get("longitude_deg")))
        .isCloseTo(Math.toDegrees(Math.atan2(3200, SURFACE_M + 1000)), within(1e-8));
  }

  @Test
  void aShotThatItsLibraryLabelsVersionOneIsNotLeftOut() throws IOException {
    byte[] detonation = shot(WarfarePdu.DETONATION, JET, TANK);
    detonation[0] = 1;
    Path capture = new Skirmish().flies(JET, "VIPER1", 0, 0).at(1, detonation).write(folder);
    Path out = folder.resolve("shots.csv");
    Console.run("export --shots", out, capture);
    assertThat(out).content().contains(",detonation,'1:2:9,'1:2:3,'VIPER1,'1:4:5,");
  }

  @Test
  void aShotNamesWhoFiredAtWhomAndLeavesBlankWhatItsPduDoesNotSay() throws IOException {
    byte[] fire = shot(WarfarePdu.FIRE, JET, TANK);
    WarfarePdu.FIRE.putDescriptor(fire, EntityType.parse("2:1:225:1:2:3:0"), 1000, 100, 2, 600);
    EntityStatePdu.putLocation(fire, WarfarePdu.FIRE.locationAt, 0, -SURFACE_M - 50, 0);
    EntityStatePdu.putVector(fire, WarfarePdu.FIRE.velocityAt, 300, 20, -5);
    byte[] explosion = shot(WarfarePdu.DETONATION, TANK, 0);
    explosion[10] = 0x20;
    explosion[WarfarePdu.DETONATION_RESULT] = 5;
    Path capture =
        new Skirmish()
            .flies(JET, "VIPER1", 0, 0)
            .at(1, fire)
            .at(2, explosion)
            .at(3, Arrays.copyOf(fire, 90))
            .write(folder);
    Path out = folder.resolve("shots.csv");
    assertThat(Console.run("export --shots", out, capture).err())
        .contains("cut short: 1", "2 rows");
    assertThat(out)
        .hasContent(
            """
            time_s,utc,exercise,kind,event_id,firer_id,firer_marking,target_id,target_marking,\
            munition_id,munition_type,warhead,fuse,quantity,rate_per_minute,latitude_deg,\
            longitude_deg,height_m,velocity_east_mps,velocity_north_mps,velocity_up_mps,range_m,result
            1.000000,2023-11-14T22:13:21.000000Z,1,fire,'1:2:9,'1:2:3,'VIPER1,'1:4:5,,,\
            '2:1:225:1:2:3:0,1000,100,2,600,0.000000000,-90.000000000,50.0000,300.0000,-5.0000,-20.0000,0.00,
            2.000000,2023-11-14T22:13:22.000000Z,1,detonation,'1:4:9,'1:4:5,,,,,'0:0:0:0:0:0:0,,,,,,,,,,,,5
            """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "=1+1",
        "+A1",
        "-2",
        "@SUM(A1)",
        "1E5",
        "007",
        "a\",=1",
        "\t=1",
        "a\r\n=1",
        "a;=1",
        "'x"
      })
  void aMarkingStaysOneCellOfText(String marking) throws IOException {
    Path file = export("--tracks", new Skirmish().flies(JET, marking, 0, 0).write(folder));
    assertThat(Files.readString(file)).hasLineCount(2).doesNotContain(";", "\t");
    CSVRecord row = rows(file).get(0);
    assertThat(row.isConsistent()).isTrue();
    assertThat(row.get("marking")).startsWith("'");
    assertThat(
            Pattern.compile("\\\\x(..)")
                .matcher(row.get("marking").substring(1))
                .replaceAll(code -> Character.toString(Integer.parseInt(code.group(1), 16))))
        .isEqualTo(marking);
  }

  @Test
  void aLogWithNoDateHasNoUtc() throws IOException {
    Path log =
        Files.write(folder.resolve("log"), LogLayout.KDIS.file(List.of(state(JET, "A", 0, 0))));
    assertThat(rows(export("--tracks", log))).extracting(row -> row.get("utc")).containsExactly("");
  }

  @Test
  void aStudyOfAnExportIsThatOfItsCapture() {
    Path capture = folder.resolve("traffic.pcap");
    Console.run("traffic --entities 3 --mix strike --threshold 0.1 --out", capture);
    Path csv = export("--tracks", capture);
    String study = "study --json --orientation-threshold 2 --entity 1:2:1 --track";
    JsonNode expected = Console.run(study, capture).json();
    JsonNode actual = Console.run(study, csv).json();
    assertThat(actual.get("pdus").asInt())
        .isGreaterThan(10)
        .isEqualTo(expected.get("pdus").asInt());
    for (String figure : List.of("seconds", "rms_error_m", "rms_orientation_error_deg")) {
      assertThat(actual.get(figure).asDouble())
          .isCloseTo(expected.get(figure).asDouble(), within(0.01));
    }
    assertThat(Console.run("study --track", csv).refusal()).contains("name one entity", "1:3:1 (");
  }

  @Test
  void aStudyPicksByMarkingAndTakesAnExportThatASpreadsheetHasSaved() throws IOException {
    Path capture =
        new Skirmish().flies(JET, "VIPER1", 0, 20).flies(TANK, "VIPER2", 0, 60).write(folder);
    Path csv = export("--tracks", capture);
    Files.writeString(csv, "\uFEFF" + Files.readString(csv).replace("'", "").replace("\n", "\r\n"));
    for (Path file : List.of(capture, csv)) {
      assertThat(
              Console.run("study --json --entity viper1 --track", file)
                  .json()
                  .get("seconds")
                  .asDouble())
          .isEqualTo(20);
      assertThat(Console.run("study --entity viper* --track", file).refusal())
          .contains("name one entity");
    }
  }

  @Test
  void aRefusalLeavesNeitherFile() throws IOException {
    Path capture = new Skirmish().flies(JET, "VIPER1", 0, 20).write(folder);
    Path out = folder.resolve("out.csv");
    assertThat(Console.run("export", capture).refusal()).contains("--tracks", "--shots");
    assertThat(Console.run("export --tracks", out, "--shots", out, capture).refusal())
        .contains("a file each");
    assertThat(Console.run("export --tracks", out, "--shots", capture, capture).refusal())
        .contains("already exists");
    assertThat(folder.toFile().list()).containsExactly("skirmish.pcap");
  }
}
