package dev.reckoner.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TomlSectionTest {
  @Test
  void textIsWrittenWithOnlyTheEscapesThatTomlHas() {
    assertThat(TomlSection.toml("the tank's \"gun\"\n")).isEqualTo("\"the tank's \\\"gun\\\"\\n\"");
    assertThat(TomlSection.toml("C:\\'s")).isEqualTo("\"C:\\\\'s\"");
  }
}
