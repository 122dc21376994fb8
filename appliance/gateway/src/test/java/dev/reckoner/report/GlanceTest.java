package dev.reckoner.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.admin.Activity;
import dev.reckoner.world.TypeRates;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GlanceTest {
  private final Map<String, Object> status =
      new LinkedHashMap<>(Map.of("name", "box-1", "entities", 1234, "uptime_s", 90_061));
  private final List<Activity.Standing> alarms = new ArrayList<>();
  private final List<Map<String, Object>> senders = new ArrayList<>();
  private final List<TypeRates.Rate> types = new ArrayList<>();

  private Glance glance() {
    return new Glance(status, new Activity(alarms, Map.of("cockpit", 1000), senders, types));
  }

  private void addSender(Map<String, Object> row) {
    senders.add(row);
    row.forEach((key, value) -> status.put("sender." + senders.size() + "." + key, value));
  }

  @Test
  void aHealthyBoxSaysSoAndShowsEachHostsCapDelayAndOwnship() {
    status.putAll(
        Map.of(
            "host.cockpit.cap_used_percent",
            40,
            "host.cockpit.delay_states_median_ms",
            8,
            "host.cockpit.delay_events_max_ms",
            31,
            "host.cockpit.ownship",
            "9:9:1 in exercise 1",
            "host.cockpit.pdus_trimmed",
            12,
            "host.cockpit.unmapped_types",
            "1:2:225:1:3:0:0",
            "record_folder",
            "/mnt/usb",
            "record_room_bytes",
            5L << 30));

    status.put("datagrams_from_no_host", 7);

    assertThat(glance().statusScreen())
        .startsWith("box-1: nothing is wrong")
        .anyMatch(line -> line.startsWith("Datagrams from no known host 7;"))
        .anyMatch(line -> line.contains("Entities 1,234") && line.endsWith("up 1 d 1:01:01"))
        .contains(
            "Host cockpit: its dis_version left out 0 PDUs and trimmed 12",
            "Host cockpit: no type_map rule for 1:2:225:1:3:0:0")
        .anyMatch(line -> line.endsWith("5,120 MiB in /mnt/usb"))
        .anyMatch(line -> line.matches("cockpit .* 40% of 1000 +8/31 +9:9:1 in exercise 1"));
  }

  @Test
  void faultsComeFirstThenMistakesThenWarningsAndALongOneIsWrappedWhole() {
    String advice = "it has sent no entity, " + "so no range applies; ".repeat(8) + "set ownship";
    alarms.add(new Activity.Standing("no_ownship", false, advice));
    alarms.add(new Activity.Standing("heat", true, "the board is at 85 C"));
    addSender(Map.of("id", "4:2", "address", "10.0.0.9:3000", "mistakes", "little-endian"));

    List<String> screen = glance().statusScreen();
    assertThat(screen)
        .startsWith(
            "box-1: 3 problems",
            "FAULT heat: the board is at 85 C",
            "Sender 4:2 at 10.0.0.9:3000: little-endian");
    assertThat(String.join("", screen.subList(3, 6)))
        .isEqualToNormalizingWhitespace("Warning no_ownship: " + advice);
  }

  @Test
  void aBoxThatTakesNoneOfWhatItHearsSaysWhy() {
    status.put("entities", 0);
    addSender(Map.of("id", "4:2", "exercise", 7, "standing", "excluded by lan.exercises"));
    assertThat(glance().statusScreen().get(1)).contains("lan.exercises leaves out exercise 7");
  }

  @Test
  void everyScreenFitsWhateverThereIsToShow() {
    Random random = new Random(14);
    status.put("record_folder", "/mnt/" + "x".repeat(200));
    for (int i = 0; i < 64; i++) {
      String words =
          "\u001b[2J\n" + "word ".repeat(random.nextInt(60)) + "x".repeat(random.nextInt(99));
      alarms.add(new Activity.Standing("overload", i % 2 == 0, words));
      addSender(Map.of("id", "65535:" + i, "refusal", words, "pdus_per_second", 1e6));
      status.put("host." + "h".repeat(i + 1) + ".ownship", words);
      types.add(new TypeRates.Rate(4 * i, Long.MAX_VALUE, 1));

      assertFits(glance().statusScreen(), 80, 23);
      assertThat(glance().statusScreen()).last().asString().contains("--all");
      int columns = random.nextInt(130);
      int lines = random.nextInt(50);
      assertFits(glance().topScreen(columns, lines), columns, lines);
    }
    // The verdict, 15 of the 128 problems, and then this.
    assertThat(glance().statusScreen().get(16)).startsWith("and 113 more");
    assertThat(glance().topScreen(80, 24))
        .hasSize(24)
        .filteredOn(line -> line.matches("(Sender|PDU|Host)  .*"))
        .hasSize(3);
  }

  private static void assertFits(List<String> screen, int columns, int lines) {
    assertThat(screen)
        .hasSizeLessThanOrEqualTo(lines)
        .allMatch(line -> line.matches("[ -~]{0," + columns + "}"));
  }
}
