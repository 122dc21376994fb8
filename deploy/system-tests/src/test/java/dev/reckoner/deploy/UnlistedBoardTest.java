package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.cli.Reckoner;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The panel and the doctor, with Pi4J's real native libraries, on a simulated GPIO chip. */
@EnabledOnOs(architectures = "aarch64", disabledReason = "Pi4J has native libraries for Arm only")
final class UnlistedBoardTest {
  /** The revision code is that of a Compute Module 5 Lite, which Pi4J does not list. */
  private static final String MAKE_BOARD =
      """
      mount -t tmpfs none /dev
      mknod /dev/null c 1 3
      mknod /dev/random c 1 8
      mknod /dev/urandom c 1 9
      mknod /dev/gpiochip0 c 1 3
      mount -t tmpfs none /sys/bus
      mkdir -p /sys/bus/gpio/devices/gpiochip0
      echo 1:3 >/sys/bus/gpio/devices/gpiochip0/dev
      echo 'Revision : c041a0' >cpuinfo
      mount --bind cpuinfo /proc/cpuinfo
      LD_PRELOAD=$PWD/chip.so exec "$@"
      """;

  @TempDir Path folder;

  @BeforeEach
  void buildChip() throws IOException {
    Needs.that(
        Shell.attempt(Shell.command(Needs.program("unshare"), "--mount", "true")).exitCode() == 0,
        "the right to make mount namespaces");
    Shell.run(
        Needs.program("gcc"),
        "-Wall",
        "-Wextra",
        "-Werror",
        "-shared",
        "-fPIC",
        "-o",
        folder.resolve("chip.so"),
        Needs.ROOT.resolve("deploy/system-tests/src/test/c/gpio-chip.c"));
  }

  private void configure(String panel) throws IOException {
    Files.writeString(
        folder.resolve("box.toml"),
        BoxProcess.LOOPBACK
            + "admin.socket = '%s'\n[panel]\n%s".formatted(folder.resolve("admin"), panel));
  }

  private ProcessBuilder onBoard(String chipLabel, String subcommand) {
    ProcessBuilder command = Jvm.command(List.of(), Reckoner.class, subcommand, "-c", "box.toml");
    command.command().addAll(0, List.of("unshare", "--mount", "sh", "-ec", MAKE_BOARD, "sh"));
    command.environment().put("CHIP_LABEL", chipLabel);
    return command.directory(folder.toFile());
  }

  @Test
  void thePanelWorksAndTheDoctorSaysSoWithoutSettingALine() throws IOException {
    configure("");
    try (Running box = new Running(onBoard("pinctrl-rp1", "run"))) {
      box.awaitLine("the front panel is on");
      box.awaitLine("line 17 is 1");
      assertThat(Shell.attempt(onBoard("pinctrl-rp1", "doctor")).output())
          .containsPattern("ok +gpio +the pins can be opened")
          .doesNotContainPattern("line \\d+ is");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "pinctrl-rp1, button_gpio = 4, GPIO 4 is in use by onewire",
    "ftdi-cbus, '', Couldn't identify gpiochip"
  })
  void bothGiveTheSameReasonWhenThePanelCannotWork(String chipLabel, String panel, String reason)
      throws IOException {
    configure(panel);
    assertThat(Shell.attempt(onBoard(chipLabel, "doctor")).output())
        .containsPattern("problem +gpio +the panel cannot start: " + reason);
    try (Running box = new Running(onBoard(chipLabel, "run"))) {
      assertThat(box.awaitLine("alarm panel raised")).contains(reason);
    }
  }

  @Test
  void theDoctorRepeatsAFailureThatOnlyTheRunningBoxMet() throws IOException {
    configure("");
    try (Running box = new Running(onBoard("ftdi-cbus", "run"))) {
      box.awaitLine("alarm panel raised");
      assertThat(Shell.attempt(onBoard("pinctrl-rp1", "doctor")).output())
          .containsPattern("problem +gpio .*the running box's panel has failed");
    }
  }
}
