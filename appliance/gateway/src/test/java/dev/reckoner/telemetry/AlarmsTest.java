package dev.reckoner.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlarmsTest {
  private final Alarms alarms = new Alarms();
  private final Map<String, Object> levels =
      new HashMap<>(Map.of("entities_max", 1000L, "host.a.b.wakeups_saved", 0L));
  private final Map<String, Long> rises =
      new HashMap<>(Map.of("frames", 60L, "datagrams_received", 10L));

  private List<Alarms.Change> pass(int seconds) {
    List<Alarms.Change> changes = new ArrayList<>();
    for (int i = 0; i < seconds; i++) {
      rises.forEach((key, rise) -> levels.put(key, (Long) levels.getOrDefault(key, 0L) + rise));
      changes.addAll(alarms.advance(Map.copyOf(levels)));
    }
    return changes;
  }

  /** A key that starts with + is a total, and the value is its rise in each second. */
  private void set(String key, long value) {
    if (key.startsWith("+")) {
      rises.put(key.substring(1), value);
    } else {
      levels.put(key, value);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "OVERLOAD, loop_busy_percent, 90, 69, 3, 5",
    "OVERLOAD, +host.a.b.dropped_events, 1, 0, 3, 5",
    "KERNEL_DROPS, +kernel_drops, 1, 0, 1, 5",
    "LATE_FRAMES, +frames_late, 7, 3, 3, 5",
    "TABLE_FULL, entities, 1000, 949, 1, 5",
    "TABLE_FULL, +pdus_table_full, 1, 0, 1, 5",
    "ENTITIES_SHED, host.a.b.entities_shed, 1, 0, 2, 5",
    "LATE_PDUS, host.a.b.longest_wait_ms, 2001, 2000, 1, 5",
    "LATE_PDUS, +host.a.b.pdus_overdue, 1, 0, 1, 5",
    "VOICE_DROPPED, +host.a.b.voice_dropped, 1, 0, 2, 5",
    "HEAT, temperature_c, 80, 74, 3, 10",
    "HEAT, throttling_flags, 8, 0x80000, 3, 10",
    "PORT_DOWN, ports_down, 1, 0, 2, 2",
    "RECORDING, +record_datagrams_lost, 1, 0, 1, 3",
    "SILENT_LAN, +datagrams_received, 0, 1, 12, 1",
    "LOST_HOST, +host.a.b.send_failures, 1, 0, 2, 2",
    "PASS_THROUGH, pass_through, 1, 0, 1, 1"
  })
  void isRaisedAndClearedOnceItsCauseHasLasted(
      Alarm alarm, String key, long bad, long good, int raiseS, int clearS) {
    assertThat(pass(20)).isEmpty();
    set(key, bad);
    assertThat(pass(raiseS - 1)).isEmpty();
    assertThat(pass(1))
        .singleElement()
        .matches(change -> change.alarm() == alarm && change.raised());
    assertThat(pass(20)).isEmpty();
    assertThat(alarms.standing()).containsExactly(alarm);
    set(key, good);
    assertThat(pass(clearS - 1)).isEmpty();
    assertThat(pass(1))
        .singleElement()
        .matches(change -> change.alarm() == alarm && !change.raised());
    assertThat(alarms.standing()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "loop_busy_percent, 95, 80",
    "+frames_late, 30, 5",
    "entities, 1000, 960",
    "temperature_c, 85, 77"
  })
  void aValueBetweenTheThresholdsChangesNothing(String key, long bad, long between) {
    set(key, between);
    assertThat(pass(20)).isEmpty();
    set(key, bad);
    assertThat(pass(20)).hasSize(1);
    set(key, between);
    assertThat(pass(20)).isEmpty();
  }

  @Test
  void aLowVoltageIsRaisedAtOnceAndIsNotTakenForHeat() {
    levels.put("supply_voltage", "unknown");
    assertThat(pass(20)).isEmpty();
    levels.putAll(Map.of("supply_voltage", "low", "throttling_flags", 5L));
    assertThat(pass(1)).extracting(Alarms.Change::alarm).containsExactly(Alarm.LOW_VOLTAGE);
    assertThat(pass(20)).isEmpty();
    levels.putAll(Map.of("supply_voltage", "ok", "throttling_flags", 0x50000L));
    assertThat(pass(9)).isEmpty();
    assertThat(pass(1)).extracting(Alarms.Change::raised).containsExactly(false);
  }

  @Test
  void aCauseThatComesAndGoesDoesNotFlap() {
    List<Alarms.Change> changes = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      set("+kernel_drops", i % 2);
      set("loop_busy_percent", 100L * (i % 2));
      changes.addAll(pass(2));
    }
    assertThat(changes).extracting(Alarms.Change::alarm).containsExactly(Alarm.KERNEL_DROPS);
  }

  @Test
  void aHostThatDepartedInGoodOrderIsNotLost() {
    pass(1);
    levels.remove("host.a.b.wakeups_saved");
    levels.put("hosts_departed", "other,a.b");
    assertThat(pass(1)).isEmpty();
    levels.remove("hosts_departed");
    assertThat(pass(60)).isEmpty();
  }

  @Test
  void aHostIsLostUntilItReturnsOrIsForgotten() {
    pass(1);
    levels.remove("host.a.b.wakeups_saved");
    assertThat(pass(60))
        .containsExactly(new Alarms.Change(Alarm.LOST_HOST, true, "host a.b has disconnected"));
    set("host.a.b.wakeups_saved", 0);
    assertThat(pass(2)).extracting(Alarms.Change::raised).containsExactly(false);
    levels.remove("host.a.b.wakeups_saved");
    assertThat(pass(Symptoms.HOST_REMEMBERED_S + 2))
        .extracting(Alarms.Change::raised)
        .containsExactly(true, false);
  }

  @Test
  void readsTheBoardsSensorsWhereTheyExist(@TempDir Path root) throws IOException {
    assertThat(new Vitals(root).sample()).doesNotContainKeys("temperature_c", "throttling_flags");

    Path zone = Files.createDirectories(root.resolve("sys/class/thermal/thermal_zone0"));
    Path firmware =
        Files.createDirectories(
            root.resolve("sys/bus/platform/drivers/raspberrypi-firmware/device"));
    Files.writeString(zone.resolve("temp"), "81260\n");
    Files.writeString(firmware.resolve("get_throttled"), "e0008\n");
    assertThat(new Vitals(root).sample())
        .containsEntry("temperature_c", 81.3)
        .containsEntry("throttling_flags", 0xE0008L);
  }
}
