package dev.reckoner.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class BoardTest {
  @TempDir Path root;
  private final Map<String, String> programs = new HashMap<>();

  private void write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
  }

  private Board board(boolean boxAnswers) {
    return new Board(
        new Machine(root.toFile(), command -> Optional.ofNullable(programs.get(command.get(0)))),
        boxAnswers);
  }

  @Test
  void namesTheModelAndTheSystem() throws IOException {
    write("sys/firmware/devicetree/base/model", "Raspberry Pi 5 Model B Rev 1.0\0");
    write("etc/os-release", "NAME=\"Debian\"\nPRETTY_NAME=\"Debian GNU/Linux 12 (bookworm)\"\n");

    Map<String, String> facts = board(false).facts();

    assertThat(facts.get("Board")).startsWith("Raspberry Pi 5 Model B Rev 1.0; ");
    assertThat(facts.get("System")).startsWith("Debian GNU/Linux 12 (bookworm), ");
  }

  @Test
  void claimsNothingOfAMachineThatSaysNothing() {
    Board board = board(false);
    board.samplePower();

    assertThat(board.facts().get("Board")).startsWith("unknown model; ");
    assertThat(board.facts())
        .containsEntry("Power", "voltage unknown, throttling unknown during the run")
        .containsEntry("Service", "not running");
  }

  @ParameterizedTest
  @CsvSource({
    "0 0 0, 'good voltage, no throttling'",
    "50000 50000, 'good voltage, no throttling'",
    "0 10000, 'LOW VOLTAGE, no throttling'",
    "50000 50005 50000, 'LOW VOLTAGE, THROTTLED'",
    "0 80000, 'good voltage, THROTTLED'",
    "e0000 e0008 e0000, 'good voltage, THROTTLED'"
  })
  void tellsOnlyOfWhatHappenedDuringTheRun(String samples, String power) {
    Board board = board(false);
    for (String flags : samples.split(" ", -1)) {
      programs.put("vcgencmd", "throttled=0x" + flags);
      board.samplePower();
    }
    assertThat(board.facts()).containsEntry("Power", power + " during the run");
  }

  @Test
  void withoutVcgencmdItKeepsTheKernelsWorstReadings() throws IOException {
    Board board = board(false);
    write("sys/class/hwmon/hwmon1/name", "rpi_volt\n");
    for (String[] reading : new String[][] {{"0", "50000"}, {"1", "71600"}, {"0", "60000"}}) {
      write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", reading[0] + "\n");
      write("sys/class/thermal/thermal_zone0/temp", reading[1] + "\n");
      board.samplePower();
    }
    assertThat(board.facts())
        .containsEntry("Power", "LOW VOLTAGE, throttling unknown, at most 72 °C during the run");
  }

  @Test
  void knowsOfARunningBoxByItsSocketOrBySystemd() {
    assertThat(board(true).facts().get("Service")).startsWith("RUNNING");
    programs.put("systemctl", "active");
    assertThat(board(false).facts().get("Service")).startsWith("RUNNING");
  }
}
