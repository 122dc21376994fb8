package dev.reckoner.deploy;

import static dev.reckoner.deploy.Running.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.input.Addresses;
import dev.reckoner.panel.Gpio;
import dev.reckoner.service.NotifySocket;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real process, treated as systemd treats it. */
final class ServiceTest {
  @TempDir Path folder;

  private Path configure(String settings) throws IOException {
    return Files.writeString(
        folder.resolve("box.toml"),
        BoxProcess.LOOPBACK + "admin.socket = '" + folder.resolve("admin") + "'\n" + settings);
  }

  private ProcessBuilder command(String settings, String... jvmOptions) throws IOException {
    ProcessBuilder command =
        Jvm.command(
            Jvm.boxOptions(List.of(jvmOptions)),
            Reckoner.class,
            "run",
            "-c",
            configure(settings).toString());
    command.environment().put("NOTIFY_SOCKET", folder.resolve("notify").toString());
    command.environment().put("WATCHDOG_USEC", "400000");
    return command;
  }

  private Object figure(String key) {
    return AdminClient.status(folder.resolve("admin")).get(key);
  }

  private static void hangUp(Running box) throws IOException {
    Shell.run("sh", "-c", "kill -HUP " + box.process().pid());
  }

  @Test
  void notifiesReloadsOnHangUpAndStopsCleanly() throws IOException {
    try (NotifySocket systemd = new NotifySocket(folder.resolve("notify").toString());
        Running box = new Running(command("world.heartbeat_s = 600"));
        DatagramSocket lan = new DatagramSocket()) {
      eventually().until(() -> systemd.feeds() > 0);
      assertThat(systemd.messages().get(0)).startsWith("READY=1\n");
      lan.connect(Addresses.parse(box.awaitLine(" ready: ").replaceAll(".* lan=| frames=.*", "")));
      byte[] state = EntityStatePdu.create(6, EntityKey.of(1, 1, 2, 3), 0);
      lan.send(new DatagramPacket(state, state.length));
      eventually().until(() -> figure("entities").equals(1));

      configure("frames.rate_hz = 'fast'");
      hangUp(box);
      assertThat(box.awaitLine("reload refused")).contains("frames.rate_hz");
      configure("world.heartbeat_s = 600\nlan.exercises = [1]");
      hangUp(box);
      box.awaitLine("reloaded");
      state[1] = 2;
      lan.send(new DatagramPacket(state, state.length));
      eventually().until(() -> figure("pdus_wrong_exercise").equals(1));
      assertThat(figure("entities")).isEqualTo(1);

      box.process().toHandle().destroy();
      assertThat(box.process().onExit().join().exitValue()).isZero();
      assertThat(systemd.messages()).contains("STOPPING=1");
      assertThat(folder.resolve("admin")).doesNotExist();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[panel]"})
  void withNoGpioItSaysSoOnceAndLoadsNoPi4j(String settings) throws IOException {
    Assumptions.assumeTrue(Gpio.chips(Gpio.DEVICES).isEmpty(), "this machine has GPIO");
    try (Running box =
        new Running(command(settings, "-Xlog:class+load:file=" + folder.resolve("classes")))) {
      box.awaitLine(" ready: ");
      eventually().until(() -> !figure("frames").equals(0));
      assertThat(box.lines())
          .filteredOn(line -> line.contains("front panel"))
          .singleElement()
          .asString()
          .contains("no GPIO");
    }
    assertThat(folder.resolve("classes"))
        .content()
        .contains("dev.reckoner.panel.Panel ")
        .doesNotContain("com.pi4j");
  }

  /** As far as a machine with no pins can go: the native library loads, and finds a false chip. */
  @Test
  @EnabledIfSystemProperty(
      named = "os.arch",
      matches = "aarch64",
      disabledReason = "gpiod is built for ARM only")
  void onAPiItUsesGpiodAndAlarmsWithItsReason() throws IOException {
    ProcessBuilder command = Mounts.asAPi(command("[panel]"), folder);
    try (Running box = new Running(command)) {
      assertThat(box.awaitLine("alarm panel raised")).contains("gpiod_chip_iter_new failed");
      assertThat(figure("frames")).isNotEqualTo(0);
    }
  }
}
