package dev.reckoner.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks, on a machine made of files. */
@EnabledOnOs(OS.LINUX)
final class DoctorTest {
  private static final String ON_LOOPBACK = "lan = { listen = '127.0.0.1:0', interface = 'lo' }\n";

  @TempDir Path root;
  private final Map<String, String> programs = new HashMap<>();

  private void write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text + "\n");
  }

  /** The first finding of this check. Whatever is wrong must come with a fix. */
  private Finding examine(String check, String toml) throws IOException {
    write("box.toml", "admin.socket = '" + root.resolve("admin") + "'\n" + toml);
    List<Finding> findings =
        Doctor.examine(
            root.resolve("box.toml"),
            new Machine(
                root.toFile(), command -> Optional.ofNullable(programs.get(command.get(0)))));
    assertThat(findings)
        .allMatch(
            each ->
                each.fix().isEmpty()
                    == (each.level() == Finding.Level.OK || each.level() == Finding.Level.SKIPPED));
    return findings.stream().filter(each -> each.check().equals(check)).findFirst().orElseThrow();
  }

  private void assertFinds(String check, String toml, Finding.Level level, String detail)
      throws IOException {
    Finding finding = examine(check, toml);
    assertThat(finding.detail()).contains(detail);
    assertThat(finding.level()).isEqualTo(level);
  }

  @ParameterizedTest
  @CsvSource({
    "interfaces, sys/class/net/lo/speed, 1000, OK, 1000 Mbit/s",
    "interfaces, sys/class/net/lo/speed, -1, OK, on lo)",
    "interfaces, sys/class/net/lo/speed, 100, WARNING, 100 Mbit/s",
    "interfaces, sys/class/net/lo/carrier, 0, PROBLEM, lo has no link",
    "buffers, proc/sys/net/core/rmem_max, 212992, WARNING, bursts may be lost",
    "buffers, proc/sys/net/core/rmem_max, 4194304, OK, 4194304",
    "power, sys/bus/platform/drivers/raspberrypi-firmware/soc:firmware/get_throttled, 0, OK, since boot is unknown",
    "power, sys/bus/platform/drivers/raspberrypi-firmware/soc:firmware/get_throttled, 50005, PROBLEM, voltage is too low",
    "power, sys/bus/platform/drivers/raspberrypi-firmware/soc:firmware/get_throttled, 50000, WARNING, voltage has been",
    "power, sys/bus/platform/drivers/raspberrypi-firmware/other/get_throttled, 80008, PROBLEM, is hot",
    "power, sys/bus/platform/drivers/raspberrypi-firmware/other/get_throttled, e0000, WARNING, heat has",
    "power, unrelated, 0, SKIPPED, unknown",
  })
  void readsTheKernel(String check, String file, String text, Finding.Level level, String detail)
      throws IOException {
    write(file, text);
    assertFinds(check, ON_LOOPBACK, level, detail);
  }

  @ParameterizedTest
  @CsvSource({
    "clock, timedatectl, yes, OK, synchronised",
    "clock, timedatectl, no, WARNING, not synchronised",
    "clock, unrelated, no, SKIPPED, unknown",
    "power, vcgencmd, throttled=0x50005, PROBLEM, voltage",
    "power, vcgencmd, throttled=0x0, OK, no throttling since boot",
    "power, vcgencmd, error=1, SKIPPED, unknown",
    "gpio, id, reckoner, PROBLEM, not in the group",
  })
  void asksPrograms(String check, String program, String answer, Finding.Level level, String detail)
      throws IOException {
    write("dev/gpiochip0", "");
    programs.put(program, answer);
    assertFinds(check, "[panel]", level, detail);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "config | frames.rate_hz = 0 | PROBLEM | box.toml:2: frames.rate_hz",
        "interfaces | lan.interface = 'missing0' | PROBLEM | no such interface",
        "interfaces | lan = { listen = '203.0.113.77:0', interface = 'lo' } | PROBLEM | not up",
        "separation | name = 'a' | OK | only this machine",
        "separation | frames.listen = '0.0.0.0:0' | WARNING | reached from the LAN",
        "separation | lan.interface = 'a';frames = { listen = '0.0.0.0:0', interface = 'a' } | WARNING | reached from the LAN",
        "separation | frames = { listen = '0.0.0.0:0', interface = 'b' } | WARNING | also hears",
        "separation | lan.interface = 'a';frames = { listen = '0.0.0.0:0', interface = 'b' } | OK | a port each",
        "sending | [[dis_host]];name = 'a';listen = '127.0.0.1:0';send_to = '127.0.0.1:9' | WARNING | do not reach",
        "gpio | [panel] | PROBLEM | no GPIO",
        "gpio | name = 'a' | SKIPPED | none",
        "box | name = 'a' | WARNING | no box answers",
      })
  void readsTheConfiguration(String check, String lines, Finding.Level level, String detail)
      throws IOException {
    assertFinds(check, lines.replace(';', '\n'), level, detail);
  }

  @ParameterizedTest
  @CsvSource({"0, OK, since boot is unknown", "1, PROBLEM, voltage is too low"})
  void readsTheVoltageSensorOfACurrentKernel(String alarm, Finding.Level level, String detail)
      throws IOException {
    write("sys/class/hwmon/hwmon2/name", "rpi_volt");
    write("sys/class/hwmon/hwmon2/in0_lcrit_alarm", alarm);
    assertFinds("power", ON_LOOPBACK, level, detail);
  }

  @Test
  void prefersVcgencmdWhichRemembersBackToBoot() throws IOException {
    write("sys/bus/platform/drivers/raspberrypi-firmware/soc:firmware/get_throttled", "0");
    programs.put("vcgencmd", "throttled=0x50000");
    assertFinds("power", ON_LOOPBACK, Finding.Level.WARNING, "too low since boot");
  }

  @Test
  void noticesForwarding() throws IOException {
    write("proc/sys/net/ipv4/ip_forward", "1");
    assertFinds(
        "separation",
        "lan.interface = 'a'\nframes = { listen = '0.0.0.0:0', interface = 'b' }",
        Finding.Level.WARNING,
        "forwards");
  }

  @Test
  void noticesAnAdapterOnUsb2() throws IOException {
    write("sys/devices/usb1/1-1/speed", "480");
    write("sys/class/net/lo/speed", "1000");
    Files.createSymbolicLink(
        root.resolve("sys/class/net/lo/device"),
        Files.createDirectory(root.resolve("sys/devices/usb1/1-1/1-1:1.0")));
    assertFinds("interfaces", ON_LOOPBACK, Finding.Level.WARNING, "USB 2");
  }

  @Test
  void aBrokerThatIsDownIsAProblem() throws IOException {
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      assertFinds(
          "broker",
          "mqtt.broker = 'tcp://127.0.0.1:" + notListening.getLocalPort() + "'",
          Finding.Level.PROBLEM,
          "refused");
    }
  }
}
