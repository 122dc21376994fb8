package dev.reckoner.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.world.WorldSettings;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryPlanTest {
  /** What the JVM reports of the smallest heap that the launcher gives it. */
  private static final MemoryRoom LEAST_HEAP = new MemoryRoom(255 << 20);

  private static final MemoryRoom ONE_GB_BOARD = new MemoryRoom(539 << 20);

  @Test
  void theDefaultTableFitsTheLeastHeapAndShrinksInASmallerContainer() {
    assertThat(LEAST_HEAP.defaultMaxEntities()).isEqualTo(WorldSettings.DEFAULT.maxEntities());
    assertFits("frames.smoothing_s = 1", LEAST_HEAP);

    MemoryRoom container = new MemoryRoom(150 << 20);
    int entities = container.defaultMaxEntities();
    assertThat(entities).isBetween(10_000, WorldSettings.DEFAULT.maxEntities());
    assertFits("world.max_entities = " + entities, container);
  }

  @Test
  void manyDisHostsMayShareTheDefaultTableButNotALargerOne() {
    assertFits(disHosts(32), ONE_GB_BOARD);
    assertThatThrownBy(() -> refuse("world.max_entities = 200000\n" + disHosts(32), ONE_GB_BOARD))
        .hasMessageEndingWith("set it to 131072 or less");
  }

  @Test
  void whereNoTableWouldHelpItNamesWhatWould() {
    assertThatThrownBy(() -> refuse("diagnosis.recorder_mib = 64\n" + disHosts(64), LEAST_HEAP))
        .hasMessageEndingWith("lower diagnosis.recorder_mib or take out DIS hosts");
  }

  @Test
  void theRecordingsBufferCountsOnlyWhileItRecords() {
    assertFits("record.buffer_mib = 512", ONE_GB_BOARD);
    assertFits("record.folder = 'x'", ONE_GB_BOARD);
    assertThatThrownBy(() -> refuse("record = { folder = 'x', buffer_mib = 512 }", ONE_GB_BOARD))
        .hasMessageContaining("lower record.buffer_mib");
  }

  private static void assertFits(String toml, MemoryRoom room) {
    assertThatCode(() -> refuse(toml, room)).doesNotThrowAnyException();
  }

  private static void refuse(String toml, MemoryRoom room) {
    new MemoryPlan(Config.parse(toml), room).refuseWhatCannotFit("box.toml");
  }

  private static String disHosts(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            "[[dis_host]]\nname = 'h%d'\nlisten = '127.0.0.1:0'\nsend_to = '127.0.0.1:2'\n"
                ::formatted)
        .collect(Collectors.joining());
  }
}
