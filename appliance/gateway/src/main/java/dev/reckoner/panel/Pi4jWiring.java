package dev.reckoner.panel;

import static java.util.Objects.requireNonNull;

import com.pi4j.Pi4J;
import com.pi4j.boardinfo.util.BoardInfoHelper;
import com.pi4j.context.Context;
import com.pi4j.io.gpio.digital.DigitalInput;
import com.pi4j.io.gpio.digital.DigitalInputProvider;
import com.pi4j.io.gpio.digital.DigitalOutput;
import com.pi4j.io.gpio.digital.DigitalOutputProvider;
import com.pi4j.io.gpio.digital.DigitalState;
import com.pi4j.io.gpio.digital.PullResistance;
import com.pi4j.library.gpiod.internal.GpioDContext;
import com.pi4j.plugin.gpiod.provider.gpio.digital.GpioDDigitalInputProvider;
import com.pi4j.plugin.gpiod.provider.gpio.digital.GpioDDigitalOutputProvider;
import java.util.EnumMap;
import java.util.Map;

/** The only class that uses Pi4J. */
final class Pi4jWiring implements Wiring {
  private final Context context;
  private final Map<Pin, DigitalOutput> outputs = new EnumMap<>(Pin.class);
  private final DigitalInput button;

  private Pi4jWiring(Context context, Map<Pin, Integer> gpios) {
    this.context = context;
    gpios.forEach(
        (pin, gpio) -> {
          if (pin != Pin.BUTTON) {
            outputs.put(
                pin,
                context.create(
                    DigitalOutput.newConfigBuilder(context)
                        .id(consumer(pin))
                        .address(gpio)
                        .initial(DigitalState.LOW)
                        .shutdown(DigitalState.LOW)));
          }
        });
    button =
        context.create(
            DigitalInput.newConfigBuilder(context)
                .id(consumer(Pin.BUTTON))
                .address(gpios.get(Pin.BUTTON))
                .pull(PullResistance.PULL_UP));
  }

  /** The providers are named, because Pi4J's own choice on an unknown board is a mock. */
  static Wiring gpiod(Map<Pin, Integer> gpios) {
    if (!BoardInfoHelper.runningOnRaspberryPi()) {
      throw new IllegalStateException("Pi4J does not know this board as a Raspberry Pi");
    }
    // Left to the providers, a failure here is swallowed, and later blamed on a missing jar.
    GpioDContext.getInstance().initialize();
    return open(
        context(GpioDDigitalOutputProvider.newInstance(), GpioDDigitalInputProvider.newInstance()),
        gpios);
  }

  static Context context(DigitalOutputProvider outputs, DigitalInputProvider inputs) {
    return Pi4J.newContextBuilder().noAutoDetect().add(outputs, inputs).build();
  }

  static Wiring open(Context context, Map<Pin, Integer> gpios) {
    try {
      return new Pi4jWiring(context, gpios);
    } catch (RuntimeException e) {
      context.shutdown();
      throw e;
    }
  }

  /** The name under which gpioinfo shows the line. */
  static String consumer(Pin pin) {
    return "reckoner-" + pin.key();
  }

  @Override
  public void set(Pin output, boolean high) {
    requireNonNull(outputs.get(output)).setState(high);
  }

  /** Read by polling, as Pi4J's listener can miss events. */
  @Override
  public boolean isButtonDown() {
    return button.isLow();
  }

  @Override
  public void close() {
    context.shutdown();
  }
}
