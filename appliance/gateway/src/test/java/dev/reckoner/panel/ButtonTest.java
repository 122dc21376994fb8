package dev.reckoner.panel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ButtonTest {
  /** Each letter is the contact for 10 ms: # closed, _ open. A long press is 200 ms. */
  @ParameterizedTest
  @CsvSource({
    "____#####____, SHORT",
    "____#_#_#####_#_#____, SHORT",
    "____#____##____, ''",
    "____#####____#####____, SHORT SHORT",
    "____##################################################____, LONG",
    "____############_############____, LONG",
    "____###################____, SHORT",
    "##############################____, ''",
    "##############################____#####____, SHORT",
  })
  void readsPresses(String contact, String expected) {
    Button button = new Button(200 * Nanos.MILLISECOND);
    List<String> presses = new ArrayList<>();
    for (int i = 0; i < contact.length(); i++) {
      Button.Press press = button.sample(contact.charAt(i) == '#', 10 * Nanos.MILLISECOND * i);
      if (press != Button.Press.NONE) {
        presses.add(press.name());
      }
    }
    assertThat(String.join(" ", presses)).isEqualTo(expected);
  }
}
