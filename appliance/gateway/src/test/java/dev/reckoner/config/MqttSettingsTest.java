package dev.reckoner.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MqttSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "tcp://127.0.0.1:1884, tcp://127.0.0.1:1884",
    "' MQTT://broker.example/ ', tcp://broker.example:1883",
    "mqtts://broker.example, ssl://broker.example:8883",
    "ssl://[::1]:9, ssl://[::1]:9"
  })
  void readsUrlsAsPeopleWriteThem(String written, String url) {
    assertThat(Config.parse("mqtt.broker = '" + written + "'").mqtt().url()).isEqualTo(url);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          broker = 'tcp://me:s3cret@127.0.0.1'                                   | mqtt.broker: must not hold
          broker = 'tcp://127.0.0.1?password=s3cret'                             | mqtt.broker: expected tcp://
          broker = '127.0.0.1:1883'                                              | mqtt.broker: expected tcp://
          broker = 'tcp://127.0.0.1:70000'                                       | mqtt.broker: expected tcp://
          password = 's3cret'                                                    | mqtt.password: this file holds no
          pasword = 's3cret'                                                     | mqtt.pasword: unknown key
          broker = 'tcp://127.0.0.1'; username = 'me'; password_file = 's3cret'  | mqtt.password_file: no such file
          username = 'me'; password_file = 's3cret'                              | mqtt.password_file: no such file
          broker = 'tcp://127.0.0.1'; password_file = 'x'                        | mqtt.username: missing
          broker = 'tcp://127.0.0.1'; ca_file = 'x'                              | must start with ssl://
          broker = 'ssl://127.0.0.1'; cert_file = 'x'                            | mqtt.key_file: missing
          """)
  void refusesMistakesWithoutQuotingASecret(String lines, String why) {
    assertThatThrownBy(() -> Config.parse("[mqtt]\n" + lines.replace("; ", "\n")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(why)
        .hasMessageNotContaining("s3cret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "s3cret \n", "\ns3cret"})
  void refusesAPasswordFileThatIsInDoubt(String text, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("password"), text);
    assertThatThrownBy(
            () -> Config.parse("[mqtt]\nusername = 'me'\npassword_file = '" + file + "'"))
        .hasMessageContaining("its first line must be the password")
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void theEffectiveSettingsHoldNoPasswordAndReadBackEqual(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("password"), "s3cret\n");
    Config config =
        Config.parse(
            "[mqtt]\nbroker = 'tcp://127.0.0.1'\nusername = 'me'\npassword_file = '" + file + "'");
    assertThat(config.mqtt().password()).isEqualTo("s3cret");
    assertThat(config.effectiveToml() + config).doesNotContain("s3cret");
    assertThat(Config.parse(config.effectiveToml()).mqtt()).isEqualTo(config.mqtt());
  }
}
