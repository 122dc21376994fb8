package dev.reckoner.sim.predict.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.reckoner.sim.report.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundedTrackTest {
  @TempDir Path folder;

  private Console study(String options, CharSequence text) throws IOException {
    return Console.run(
        "study --json " + options + " --track",
        Files.writeString(folder.resolve("track.csv"), text));
  }

  private static int pdus(Console run) {
    return run.json().get("pdus").asInt();
  }

  @ParameterizedTest
  @CsvSource({
    "CIRCLE, 1, 5, FVW, 1",
    "WEAVE, 10, 5, FVW, 1",
    "AIRLINER, 2, 4, FVW, 10",
    "FIGHTER, 5, 5, FVW, 2",
    "CAR, 10, 5, FPW, 1"
  })
  void roundingIsNotTakenForMotion(
      MadeFlight.Kind kind, double hz, int decimals, String algorithm, double thresholdM)
      throws IOException {
    MadeFlight flight = new MadeFlight(kind, 1);
    String options = "--algorithm " + algorithm + " --threshold " + thresholdM;
    int exact = pdus(study(options + " --as-written", flight.csv(hz, 13, 8)));
    String rounded = flight.csv(hz, decimals, 0);
    Console run = study(options, rounded);
    assertThat(pdus(run)).isCloseTo(exact, withinPercentage(15));
    assertThat(run.err()).contains("Positions are rounded").doesNotContain("warning");
    assertThat(pdus(study(options + " --as-written", rounded))).isGreaterThan(exact * 115 / 100);
  }

  @Test
  void aThresholdWithinTheRoundingIsWarnedOf() throws IOException {
    assertThat(study("--threshold 1", new MadeFlight(MadeFlight.Kind.CIRCLE, 1).csv(1, 4, 1)).err())
        .contains("rounding moves a position by up to", "cannot be trusted");
  }

  @Test
  void thirtyRowsASecondMayBeTimedInMilliseconds() throws IOException {
    StringBuilder text = new StringBuilder("time,east,north\n");
    for (int i = 0; i <= 3000; i++) {
      double s = i / 30.0;
      text.append(
          String.format(Locale.ROOT, "%.3f,%.1f,%.1f%n", s, 83.71 * s + s * s / 7, 41.3 * s));
    }
    // A steady acceleration for 100 s needs only its 20 heartbeats.
    assertThat(pdus(study("--algorithm FVW", text))).isBetween(20, 23);
  }

  @Test
  void aHeadingInWholeDegreesIsNotTakenForAWobble() throws IOException {
    StringBuilder text = new StringBuilder("time,east,north,heading\n");
    for (int i = 0; i <= 2000; i++) {
      text.append(i / 10.0 + ",0,0," + Math.round(i * 0.27) % 360 + "\n");
    }
    String options = "--algorithm RPW --orientation-threshold ";
    // A steady turn for 200 s needs only its heartbeats.
    assertThat(pdus(study(options + 3, text))).isEqualTo(40);
    assertThat(pdus(study(options + "3 --as-written", text))).isGreaterThan(100);
    assertThat(study(options + 0.5, text).err()).contains("turns an attitude by up to 0.5°");
  }

  @Test
  void aFineFileIsLeftAsItIs() throws IOException {
    String text = new MadeFlight(MadeFlight.Kind.FIGHTER, 1).csv(1, 8, 3);
    assertThat(study("--algorithm FVW", text).out())
        .isEqualTo(study("--algorithm FVW --as-written", text).out());
  }

  @Test
  void exactTimesAreNotMovedThoughTheyAreUnevenAndWhole() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder text = new StringBuilder("time,east,north,up\n");
    for (int s = 0; s < 1000; s += random.nextInt(3, 25)) {
      text.append(s + "," + 2000 * Math.cos(s / 20.0) + "," + 2000 * Math.sin(s / 20.0) + ",0\n");
    }
    assertThat(study("--step 0.1", text).out())
        .isEqualTo(study("--step 0.1 --as-written", text).out());
  }

  @Test
  void noiseIsWarnedOf() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder text = new StringBuilder("time,east,north,up\n");
    for (int i = 0; i < 200; i++) {
      text.append(String.format(Locale.ROOT, "%d,%.2f,0,0%n", i, 20 * i + random.nextGaussian()));
    }
    assertThat(study("--threshold 2", text).err()).contains("from where their neighbours put them");
    assertThat(study("--threshold 20", text).err()).doesNotContain("warning");
  }

  /** A straight line at 200 m/s needs only its 100 heartbeats or so. */
  @ParameterizedTest
  @CsvSource({"true, Times are rounded to 1 s", "false, repeating a position at speed"})
  void aTrackersTimingIsNotTakenForMotion(boolean roundsTimes, String said) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder text = new StringBuilder("time,east,north,up\n");
    double eastM = 0;
    for (double s = 0; s < 500; s += random.nextDouble(2, 5)) {
      eastM = roundsTimes || s < 20 || s > 480 || random.nextInt(5) > 0 ? 200 * s : eastM;
      text.append(
          String.format(
              Locale.ROOT, roundsTimes ? "%.0f,%.1f,0,0%n" : "%.6f,%.1f,0,0%n", s, eastM));
    }
    Console run = study("--threshold 20", text);
    assertThat(run.err()).contains(said);
    assertThat(pdus(run)).isBetween(95, 105);
    assertThat(pdus(study("--threshold 20 --as-written", text))).isGreaterThan(200);
  }
}
