package dev.reckoner.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.Config;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class InterfaceDropsTest {
  private FakeKernel kernel;
  private InterfaceDrops drops;

  @BeforeEach
  void boot(@TempDir Path root) throws IOException {
    kernel = new FakeKernel(root);
    kernel.plugIn("lo", 1);
    kernel.plugIn("eth0", 2);
    kernel.plugIn("eth1", 3);
    kernel.setBacklogDrops(0, 0);
  }

  private void watch(String lanSetting) {
    drops = new InterfaceDrops(kernel.root(), Config.parse("lan." + lanSetting)::udpListens);
  }

  private long total() {
    drops.sample();
    return drops.total();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rx_missed_errors", "rx_over_errors", "rx_fifo_errors"})
  void countsAFullRingFromTheBoxsStart(String statistic) throws IOException {
    kernel.count("eth0", statistic, 1000);
    watch("interface = 'eth0'");
    assertThat(total()).isZero();
    kernel.count("eth0", statistic, 1040);
    assertThat(total()).isEqualTo(40);
    assertThat(total()).isEqualTo(40);
  }

  @Test
  void aLossThatTheDriverCountsTwiceCountsOnce() throws IOException {
    watch("interface = 'eth0'");
    kernel.count("eth0", "rx_over_errors", 40);
    kernel.count("eth0", "rx_fifo_errors", 40);
    assertThat(total()).isEqualTo(40);
  }

  @Test
  void countsAFullBacklogButNotFramesOfUnknownProtocols() throws IOException {
    kernel.setBacklogDrops(-100, 7);
    watch("interface = 'eth0'");
    kernel.count("eth0", "rx_dropped", 30);
    assertThat(total()).isZero();
    kernel.count("eth0", "rx_dropped", 30 + 503);
    kernel.setBacklogDrops(300, 107);
    assertThat(total()).isEqualTo(500);
  }

  @Test
  void aLossBetweenTheTwoReadingsCountsInTheNextSample() throws IOException {
    watch("interface = 'eth0'");
    kernel.count("eth0", "rx_dropped", 480);
    kernel.setBacklogDrops(500, 0);
    assertThat(total()).isEqualTo(480);
    kernel.count("eth0", "rx_dropped", 500);
    assertThat(total()).isEqualTo(500);
  }

  @Test
  void anotherInterfacesBacklogIsNotCountedThenOrLater() throws IOException {
    watch("interface = 'eth0'");
    kernel.count("eth1", "rx_dropped", 500);
    kernel.setBacklogDrops(500, 0);
    assertThat(total()).isZero();
    assertThat(total()).isZero();
    kernel.count("eth0", "rx_dropped", 3);
    assertThat(total()).isZero();
  }

  @Test
  void goesOnCountingAfterAReplugOrADriversReset() throws IOException {
    watch("interface = 'eth0'");
    kernel.count("eth0", "rx_missed_errors", 100);
    assertThat(total()).isEqualTo(100);
    PathUtils.deleteDirectory(kernel.root().resolve("sys/class/net/eth0"));
    assertThat(total()).isEqualTo(100);
    kernel.plugIn("eth0", 4);
    assertThat(total()).isEqualTo(100);
    kernel.count("eth0", "rx_missed_errors", 20);
    assertThat(total()).isEqualTo(120);
    kernel.count("eth0", "rx_missed_errors", 3);
    assertThat(total()).isEqualTo(123);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "interface = 'eth1', 100",
        "interface = 'eth1:1', 100",
        "interface = 'bond0', 110",
        "interface = 'bond0.7', 110",
        "interface = 'lo', 0",
        "listen = '127.0.0.1:0', 0",
        "listen = '0.0.0.0:0', 110",
        "listen = '239.1.2.3:3000', 110",
      })
  void watchesTheCardsThatFeedTheListener(String setting, long lost) throws IOException {
    kernel.plugIn("bond0", 4);
    kernel.write("sys/class/net/bond0/lower_eth0", "");
    kernel.write("sys/class/net/bond0/lower_eth1", "");
    kernel.plugIn("bond0.7", 5);
    kernel.write("sys/class/net/bond0.7/lower_bond0", "");
    watch(setting);
    kernel.count("lo", "rx_missed_errors", 1);
    kernel.count("eth0", "rx_missed_errors", 10);
    kernel.count("eth1", "rx_missed_errors", 100);
    kernel.count("bond0", "rx_missed_errors", 110);
    assertThat(total()).isEqualTo(lost);
  }
}
