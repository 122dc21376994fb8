package dev.reckoner.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.recording.WhenFull;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RecordSettingsTest {
  private static RecordSettings read(String keys) {
    return Config.parse("[record]\n" + keys).record();
  }

  @Test
  void byDefaultNothingIsRecordedAndNothingWouldBeDeleted() {
    assertThat(read(""))
        .isEqualTo(new RecordSettings(null, 32_000_000_000L, WhenFull.STOP, false, 64 << 20));
    assertThat(read("").memoryBytes()).isZero();
  }

  @Test
  void eachKeyReachesItsSettingAndIsPrintedSoThatItReadsBack() {
    Config config =
        Config.parse(
            "record = { folder = '/data', max_gb = 0.5, when_full = 'delete_oldest', removable = true, buffer_mib = 3 }");
    assertThat(config.record())
        .isEqualTo(
            new RecordSettings(
                Path.of("/data"), 500_000_000, WhenFull.DELETE_OLDEST, true, 3 << 20))
        .isEqualTo(Config.parse(config.effectiveToml()).record());
  }

  @ParameterizedTest
  @CsvSource({
    "/mnt/usb/reckoner, true",
    "/media/pi/STICK, true",
    "/run/media/pi/STICK, true",
    "/mntx/usb, false",
    "/mnt/../home/recordings, false"
  })
  void aFolderWhereDisksAreMountedIsTakenForRemovable(String folder, boolean removable) {
    assertThat(read("folder = '" + folder + "'").removable()).isEqualTo(removable);
  }

  @ParameterizedTest
  @CsvSource({"folder, \" \"", "max_gb, 0", "when_full, \"wrap\"", "buffer_mib, 0", "removable, 1"})
  void aBadValueIsRefusedWithItsLine(String key, String value) {
    assertThatThrownBy(() -> read(key + " = " + value))
        .hasMessageStartingWith("configuration:2: record." + key + ": ");
  }
}
