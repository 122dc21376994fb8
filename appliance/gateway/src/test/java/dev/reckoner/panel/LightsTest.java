package dev.reckoner.panel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.Pin;
import dev.reckoner.math.Nanos;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class LightsTest {
  private final Lights lights = new Lights(0);

  private Set<Pin> lit(double seconds, long frames, long datagrams, long hostPdus) {
    return lights.lit(
        new Lights.Activity(frames, datagrams, hostPdus, false, false),
        false,
        Nanos.ofSeconds(seconds));
  }

  @Test
  void testsEveryLampAndThenBlinksWhileFramesRun() {
    assertThat(lit(0.6, 1, 0, 0)).isEqualTo(Pin.LEDS);
    assertThat(lit(1.1, 2, 0, 0)).containsExactly(Pin.RUNNING);
    assertThat(lit(1.6, 3, 0, 0)).isEmpty();
    assertThat(lit(2.1, 4, 0, 0)).containsExactly(Pin.RUNNING);
  }

  @Test
  void showsAStalledLoopAsAFault() {
    lit(1.1, 2, 0, 0);
    assertThat(lit(4.1, 2, 0, 0)).containsExactly(Pin.FAULT);
    assertThat(lit(5.1, 3, 0, 0)).containsExactly(Pin.RUNNING);
  }

  @Test
  void trafficAndADisHostGoDarkWhenTheyFallSilent() {
    assertThat(lit(1.6, 1, 1, 1)).containsExactly(Pin.TRAFFIC, Pin.HOST);
    assertThat(lit(12.6, 2, 1, 1)).containsExactly(Pin.HOST);
    assertThat(lit(13.7, 3, 1, 1)).isEmpty();
  }
}
