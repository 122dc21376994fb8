package dev.reckoner.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.config.Config;
import dev.reckoner.runtime.Gateway;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The status of a live box, on a board made of files. */
final class BoardStatusTest {
  private FakeKernel kernel;
  private Gateway gateway;
  private Telemetry telemetry;

  @BeforeEach
  void start(@TempDir Path root) throws IOException {
    kernel = new FakeKernel(root);
    kernel.plugIn("eth0", 2);
    gateway =
        Gateway.start(Config.parse("lan.listen = '0.0.0.0:0'\nframes.listen = '127.0.0.1:0'"));
    telemetry = Telemetry.start(gateway, root);
  }

  @AfterEach
  void stop() {
    telemetry.close();
    gateway.close();
  }

  private void awaitStatus(String alarm, Map<String, Object> figures) {
    await()
        .atMost(Mosquitto.PATIENCE)
        .untilAsserted(
            () -> {
              Map<String, Object> status = JSON.std.mapFrom(telemetry.statusJson());
              assertThat(status).containsAllEntriesOf(figures);
              assertThat(status.get("alarms").toString()).contains(alarm);
            });
  }

  @Test
  void theSupplyIsUnknownUntilItsSensorAppearsAndThenCanRaiseTheAlarm() throws IOException {
    kernel.write("sys/class/hwmon/hwmon0/name", "another_sensor");
    kernel.write("sys/class/hwmon/hwmon0/in0_lcrit_alarm", 1);
    awaitStatus("", Map.of("supply_voltage", "unknown"));
    kernel.write("sys/class/hwmon/hwmon1/name", "rpi_volt");
    kernel.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", 0);
    awaitStatus("", Map.of("supply_voltage", "ok"));
    kernel.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", 1);
    awaitStatus("low_voltage", Map.of("supply_voltage", "low"));
  }

  @Test
  void theFirmwaresFlagsServeWhereThereIsNoSensor() throws IOException {
    kernel.write("sys/bus/platform/drivers/raspberrypi-firmware/device/get_throttled", "50005");
    awaitStatus("low_voltage", Map.of("supply_voltage", "low", "throttling_flags", 0x50005));
  }

  @Test
  void aFullRingCountsAsKernelDropsAndRaisesTheAlarm() throws IOException {
    kernel.count("eth0", "rx_missed_errors", 212);
    awaitStatus("kernel_drops", Map.of("kernel_drops", 212, "interface_drops", 212));
  }
}
