package dev.reckoner.sim.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.reckoner.sim.faults.Wire;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Drives the fuzz targets with seeded mutations of good inputs, as a quick stand-in for Jazzer. */
class MutationTest {
  private static final int[] EDGES = {0, 1, 7, 8, 12, 0x7F, 0x80, 0xFF};

  @Test
  void datagrams() {
    mutate(Samples.datagrams(), 1500, DatagramTarget::onNewBox);
  }

  @Test
  void longRunsOfDatagrams() {
    mutate(Samples.datagrams(), 3000, DatagramTarget::fuzzerTestOneInput);
  }

  @Test
  void translatedDatagrams() {
    mutate(Samples.datagramsOfEveryType(), 300, TranslationTarget::fuzzerTestOneInput);
  }

  @Test
  void hostMessages() {
    mutate(Samples.hostMessages(), 1000, HostMessageTarget::fuzzerTestOneInput);
  }

  @Test
  void frames() {
    mutate(Samples.frames(), 5000, FrameTarget::fuzzerTestOneInput);
  }

  @Test
  void captures() throws IOException {
    mutate(Samples.captures(), 1000, CaptureTarget::fuzzerTestOneInput);
  }

  @Test
  void otherRecordersLogs() {
    for (String recorder : Samples.RECORDERS) {
      mutate(Samples.logs(recorder), 500, CaptureTarget::fuzzerTestOneInput);
    }
  }

  private static void mutate(List<byte[]> samples, int rounds, Consumer<byte[]> target) {
    samples.forEach(target);
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < rounds; round++) {
      byte[] input = mutated(samples.get(random.nextInt(samples.size())), random);
      assertDoesNotThrow(
          () -> target.accept(input), () -> "input " + HexFormat.of().formatHex(input));
    }
  }

  private static byte[] mutated(byte[] sample, SplittableRandom random) {
    byte[] input = sample.clone();
    for (int left = random.nextInt(1, 8); left > 0; left--) {
      int at = random.nextInt(input.length);
      switch (random.nextInt(8)) {
        case 0 ->
            input =
                Wire.join(
                    Arrays.copyOf(input, at + 1),
                    Arrays.copyOfRange(input, random.nextInt(input.length), input.length));
        case 1, 2, 3 -> input[at] = (byte) EDGES[random.nextInt(EDGES.length)];
        default -> input[at] ^= (byte) (1 << random.nextInt(8));
      }
    }
    return input;
  }
}
