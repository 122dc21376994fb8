package dev.reckoner.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.input.BadInputException;
import dev.reckoner.interest.TypePattern;
import dev.reckoner.testing.Needs;
import dev.reckoner.translate.IdMap;
import dev.reckoner.translate.Translation;
import dev.reckoner.translate.TypeRule;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranslationKeysTest {
  private static final String HOST =
      "[[dis_host]]\nname = 'a'\nlisten = '127.0.0.1:1'\nsend_to = '127.0.0.1:2'\n";

  private static Translation translation(String toml) {
    return Config.parse(toml).disHosts().get(0).settings().translation();
  }

  @Test
  void eachKeyReachesItsSettingAndIsPrintedSoThatItReadsBack() {
    String toml =
        HOST
            + """
            dis_version = 5
            raise_to_version = 7
            host_exercise = 1
            lan_exercise = 9
            id_map = [{ host = "1:0", lan = "40000:5" }]
            type_map = [{ from = "1:2", to = "1:2:225:*:*:*:*" }]
            own_type_map = [{ from = "*", to = "3:*:*:*:*:*:*" }]
            interest.forces = [1]
            """;

    assertThat(translation(toml))
        .isEqualTo(
            new Translation(
                5,
                7,
                new IdMap(1, 9, List.of(new IdMap.SenderPair(0x0001_0000, 0x9C40_0005))),
                List.of(new TypeRule(TypePattern.parse("1:2"), TypePattern.parse("1:2:225"))),
                List.of(new TypeRule(TypePattern.parse("*"), TypePattern.parse("3")))))
        .isEqualTo(translation(Config.parse(toml).effectiveToml()));
    assertThat(translation(HOST)).isEqualTo(Translation.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          dis_version = 4                                  | dis_version: must be from 5 to 7
          raise_to_version = 8                             | raise_to_version: must be from 5 to 7
          host_exercise = 1                                | host_exercise: needs lan_exercise
          lan_exercise = 1                                 | lan_exercise: needs host_exercise
          id_map = [{ host = '1:1' }]                      | id_map.lan: missing
          id_map = [{ host = '1:1:1', lan = '2:2' }]       | expected site:application
          id_map = [{ host = '1:65535', lan = '2:2' }]     | 65535 everybody
          id_map = [{ host = '0:0', lan = '2:2' }]         | 0:0 means nobody
          id_map = [{ host = '1:1', lan = '2:2' }, { host = '2:2', lan = '3:3' }] | 2:2 is in id_map
          type_map = [{ from = '1:2', to = '1:2' }]        | expected all seven fields
          type_map = [{ from = '1:300', to = '1:2' }]      | field 2 must be * or from 0 to 255
          type_map = [{ from = '1', to = '1:1:1:1:1:1:1', x = 1 }] | type_map.x: unknown key
          type_map = ['1:2']                               | expected tables
          """)
  void aBadSettingGetsOneLineWithItsPlaceAndCause(String key, String cause) {
    assertThatThrownBy(() -> Config.parse(HOST + key))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(":5: dis_host.")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n");
  }

  @Test
  void theManualsExamplesAreValid() throws IOException {
    String page = Files.readString(Needs.ROOT.resolve("docs/dis-feed.md"));
    List<String> examples =
        Pattern.compile("(?s)```toml\n(.*?)```")
            .matcher(page.substring(page.indexOf("\n## Old hosts\n")))
            .results()
            .map(example -> example.group(1))
            .toList();

    assertThat(examples).hasSize(3);
    for (String example : examples) {
      assertThat(translation(example.contains("[[dis_host]]") ? example : HOST + example))
          .isNotEqualTo(Translation.NONE);
    }
  }
}
