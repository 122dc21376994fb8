package dev.reckoner.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.cli.Program;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.doctor.Board;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class CapacityTest {
  private final List<Workload> tried = new ArrayList<>();

  private String report(int tableSize, ToDoubleFunction<Workload> busyPercent) throws IOException {
    List<Ceiling> ceilings =
        Ceiling.findAll(
            tableSize,
            workload -> {
              tried.add(workload);
              return new LoadResult(
                  workload, 100, 0, workload.hosts(), busyPercent.applyAsDouble(workload), 0, 1);
            });
    return new Measurement(Board.real(), 5, ceilings).text("9.9").replaceAll(" +", " ");
  }

  @Test
  void reportsTheLargestLoadsThatWereCarriedAndWhatStoppedTheNext() throws IOException {
    String report =
        report(
            131_072,
            workload ->
                workload.pdusPerSecond() / 2e3 + workload.entities() * workload.hosts() / 1e3);

    assertThat(report)
        .startsWith("Reckoner 9.9 ")
        .contains(
            "\nentities 30000 60000 1 60 ",
            "\nPDUs a second 10000 100000 1 60 ",
            "\nhosts 10000 20000 4 50 ",
            "More entities: at 40000 entities, 80000 PDU/s, 1 host: the box was 80% busy.",
            "More hosts: at 10000 entities, 20000 PDU/s, 8 hosts: the box was 90% busy.");
  }

  @Test
  void aSlowBoardsOtherRowsHaveHalfOfItsEntities() throws IOException {
    assertThat(report(131_072, workload -> workload.entities() * workload.hosts() / 50.0))
        .contains("\nentities 3000 6000 1 ", "\nhosts 1500 3000 2 ");
  }

  @Test
  void aFastMachineIsTriedNoFurtherThanItsTableAndItsCable() throws IOException {
    assertThat(report(60_000, workload -> 1))
        .contains(
            "\nentities 50000 ",
            "\nPDUs a second 10000 500000 ",
            "\nhosts 10000 20000 16 ",
            "More entities were not tried.");
  }

  @Test
  void aMachineThatCarriesNothingGetsNoFigure() throws IOException {
    assertThat(report(131_072, workload -> 99))
        .contains("No figure for entities: at 100 entities")
        .doesNotContain("Busy %");
  }

  @Test
  void noMachineTakesMoreTrialsThanTheStatedTimeAllows() throws IOException {
    for (int entities = 50; entities < 300_000; entities += entities / 5) {
      for (int rate = 2 * entities; rate < 1_000_000; rate += rate / 3) {
        Workload most = new Workload(entities, rate, 16);
        tried.clear();
        Ceiling.findAll(
            131_072,
            workload -> {
              tried.add(workload);
              boolean fits =
                  workload.entities() <= most.entities()
                      && workload.pdusPerSecond() <= most.pdusPerSecond();
              return new LoadResult(workload, 100, fits ? 0 : 1, workload.hosts(), 0, 0, 0);
            });
        assertThat(tried).hasSizeLessThanOrEqualTo(Measurement.MOST_TRIALS);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "98, 0, 2, 70, 5, 941, carried",
    "100, 1, 2, 10, 0, 1, PDUs were lost",
    "100, 0, 1, 10, 0, 1, the box kept only 1 of the hosts",
    "100, 0, 2, 70.1, 0, 1, the box was 71% busy",
    "100, 0, 2, 10, 5.1, 1, 6% of frames were late",
    "100, 0, 2, 10, 0, 942, the frames would overfill a gigabit cable",
    "97, 0, 2, 10, 0, 1, 'the sender could not keep up, though the box did'",
    "50, 0, 2, 95, 0, 1, the box was 95% busy"
  })
  void aLoadIsCarriedOnlyIfNothingFallsShort(
      double sent, long lost, long hosts, double busy, double late, double megabits, String why) {
    LoadResult result =
        new LoadResult(new Workload(1, 2, 2), sent, lost, hosts, busy, late, megabits);
    assertThat(result.shortfall().orElse("carried")).isEqualTo(why);
  }

  @Test
  void aTrialLoadsARealBoxAndItsHosts() throws IOException {
    LoadResult result = LoadRun.run(new Workload(50, 100, 3), 2);

    assertThat(result.lostPdus()).isZero();
    assertThat(result.hostsServed()).isEqualTo(3);
    assertThat(result.sentPercent()).isBetween(1.0, 101.0);
    assertThat(result.busyPercent()).isPositive();
    assertThat(result.megabitsPerSecond()).isPositive();
  }

  @Test
  void aLoadThatNoMachineCarriesEndsAndIsNotCarried() throws IOException {
    assertThat(LoadRun.run(new Workload(1000, Integer.MAX_VALUE, 1), 0.2).shortfall()).isPresent();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-5", "121"})
  void refusesATimeOutOfRange(String seconds) {
    StringWriter errors = new StringWriter();
    int exitCode =
        Program.commandLine(new Reckoner())
            .setErr(new PrintWriter(errors, true))
            .execute("measure", "--seconds=" + seconds);

    assertThat(exitCode).isOne();
    assertThat(errors.toString()).contains("--seconds must be from 1 to 120, not " + seconds);
  }
}
