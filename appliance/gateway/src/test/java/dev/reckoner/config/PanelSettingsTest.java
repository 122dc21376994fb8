package dev.reckoner.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class PanelSettingsTest {
  @Test
  void isOnOnlyWithItsTable() {
    assertThat(Config.parse("").panel().enabled()).isFalse();
    assertThat(Config.parse("[panel]").panel().enabled()).isTrue();
    assertThat(Config.parse("[panel]\nenabled = false").panel().enabled()).isFalse();
  }

  @Test
  void takesTheSyncLineOnlyWhenAsked() {
    assertThat(Config.parse("panel.host_gpio = 18").panel().gpios()).doesNotContainKey(Pin.SYNC);
    assertThat(Config.parse("panel.sync = true").panel().gpios()).containsEntry(Pin.SYNC, 18);
    assertThat(Config.parse("panel.sync_gpio = 5").panel().gpios()).containsEntry(Pin.SYNC, 5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[panel]",
        "[panel]\nsync = true\nfault_gpio = 6",
        "[panel]\nsync = false\nsync_gpio = 17"
      })
  void effectiveSettingsReadBackTheSame(String toml) {
    Config config = Config.parse(toml);
    assertThat(Config.parse(config.effectiveToml()).panel()).isEqualTo(config.panel());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "running_gpio = 27 | :2: panel.running_gpio: GPIO 27 is both running_gpio and traffic_gpio",
        "sync_gpio = 25    | :2: panel.sync_gpio: GPIO 25 is both button_gpio and sync_gpio",
        "button_gpio = 40  | :2: panel.button_gpio: must be from 2 to 27",
        "buton_gpio = 4    | :2: panel.buton_gpio: unknown key",
      })
  void refusesBadPins(String line, String error) {
    assertThatThrownBy(() -> Config.parse("[panel]\n" + line)).hasMessageContaining(error);
  }

  @Test
  void theWiringGuideShowsTheDefaults() throws IOException {
    // The GPIO number at each place of the 40-pin header, from place 1; 0 for power and ground.
    List<Integer> header =
        List.of(
            0, 0, 2, 0, 3, 0, 4, 14, 0, 15, 17, 18, 27, 0, 22, 23, 0, 24, 10, 0, 9, 25, 11, 8, 0, 7,
            0, 0, 5, 0, 6, 12, 13, 0, 19, 16, 26, 20, 0, 21);
    String guide = Files.readString(Needs.ROOT.resolve("hardware/README.md"));
    String diagram = Files.readString(Needs.ROOT.resolve("hardware/wiring.svg"));
    String manual = Files.readString(Needs.ROOT.resolve("docs/install.md"));
    Map<Pin, Integer> defaults = Config.parse("panel.sync = true").panel().gpios();

    assertThat(guide.lines().filter(line -> line.contains("_gpio` |"))).hasSameSizeAs(Pin.values());
    defaults.forEach(
        (pin, gpio) -> {
          int place = header.indexOf(gpio) + 1;
          assertThat(guide).contains("| `%s` | %d | %d |".formatted(pin.key(), gpio, place));
          assertThat(diagram)
              .containsPattern("id=\"%s\"[^>]*>GPIO %d, pin %d<".formatted(pin.key(), gpio, place));
          assertThat(manual).contains("| `%s` | %d |".formatted(pin.key(), gpio));
        });
  }
}
