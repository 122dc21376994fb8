package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.frame.FrameFormat;
import dev.reckoner.testing.Needs;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class GigabitTableTest {
  private static final double PAYLOAD_BYTES_PER_SECOND = 1e9 / 8 * 1448 / 1538;

  @ParameterizedTest
  @ValueSource(ints = {30, 60, 120})
  void theHardwareGuideFollowsTheFrameFormat(int rateHz) {
    double room = PAYLOAD_BYTES_PER_SECOND / rateHz - FrameFormat.HEADER_BYTES;
    assertThat(Needs.ROOT.resolve("hardware/README.md"))
        .content(StandardCharsets.UTF_8)
        .contains(
            String.format(
                Locale.ROOT,
                "| %d | %,d | %,d |",
                rateHz,
                (int) (room / FrameFormat.POSE_BYTES) / 100 * 100,
                (int) (room / (FrameFormat.POSE_BYTES + FrameFormat.PART_BYTES)) / 100 * 100));
  }
}
