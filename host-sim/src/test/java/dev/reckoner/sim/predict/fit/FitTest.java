package dev.reckoner.sim.predict.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.model.TwoState;
import dev.reckoner.sim.report.Console;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FitTest {
  @TempDir Path folder;

  private static TwoState refit(TwoState model) {
    List<int[]> counts = new ArrayList<>();
    for (int entity = 0; entity < 50; entity++) {
      TwoState.Source source = model.new Source(new SplittableRandom(entity));
      int[] perSecond = new int[900];
      for (int frame = 0; frame < 30 * perSecond.length; frame++) {
        perSecond[frame / 30] += source.sends(Nanos.ofSeconds(frame / 30.0), 30) ? 1 : 0;
      }
      counts.add(perSecond);
    }
    return TwoStateFit.of(counts);
  }

  @ParameterizedTest
  @CsvSource({"4, 30, 25, 15", "0.2, 60, 3, 10"})
  void recoversTheParametersThatMadeTheTraffic(
      double lowHz, double lowS, double highHz, double highS) {
    TwoState fitted = refit(new TwoState(lowHz, lowS, highHz, highS));
    assertThat(fitted.lowRateHz()).isCloseTo(lowHz, withinPercentage(5));
    assertThat(fitted.highRateHz()).isCloseTo(highHz, withinPercentage(5));
    assertThat(fitted.lowMeanS()).isCloseTo(lowS, withinPercentage(12));
    assertThat(fitted.highMeanS()).isCloseTo(highS, withinPercentage(12));
  }

  @Test
  void aSteadySenderHasOneRate() {
    TwoState fitted = refit(new TwoState(6, 10, 6, 10));
    assertThat(fitted.lowRateHz()).isEqualTo(fitted.highRateHz()).isCloseTo(6, withinPercentage(1));
  }

  @Test
  void theScenarioFittedToACaptureSendsAtItsRate() throws IOException {
    Path capture = folder.resolve("traffic.pcap");
    double rate =
        Console.run("traffic --json --entities 200 --seconds 120 --out", capture)
            .json()
            .get("pdus_per_second")
            .asDouble();
    String toml = Console.run("plan --fit", capture).out();
    assertThat(toml).contains("name = \"air\"\ncount = 80\n", "name = \"land\"\ncount = 100\n");
    Path scenario = Files.writeString(folder.resolve("fitted.toml"), toml);
    assertThat(Console.run("plan --json", scenario).json().get("pdus_per_second").asDouble())
        .isCloseTo(rate, withinPercentage(7));
  }

  @Test
  void fitsARealRecording() throws IOException {
    String toml = Console.run("plan --fit", Needs.shared("captures/two-entities-v6.pcap")).out();
    Path scenario = Files.writeString(folder.resolve("fitted.toml"), toml);
    assertThat(
            Console.run("plan --json --sweep seconds=20000", scenario)
                .json()
                .get("pdus_per_second")
                .asDouble())
        .isCloseTo(1232 / 603.0, withinPercentage(15));
  }
}
