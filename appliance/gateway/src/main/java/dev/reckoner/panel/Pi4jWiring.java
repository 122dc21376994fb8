package dev.reckoner.panel;

import static java.util.Objects.requireNonNull;

import com.pi4j.Pi4J;
import com.pi4j.boardinfo.datareader.BoardCodeReader;
import com.pi4j.boardinfo.definition.BoardModel;
import com.pi4j.boardinfo.util.BoardInfoHelper;
import com.pi4j.context.Context;
import com.pi4j.io.gpio.digital.DigitalInput;
import com.pi4j.io.gpio.digital.DigitalInputProvider;
import com.pi4j.io.gpio.digital.DigitalOutput;
import com.pi4j.io.gpio.digital.DigitalOutputProvider;
import com.pi4j.io.gpio.digital.DigitalState;
import com.pi4j.io.gpio.digital.PullResistance;
import com.pi4j.library.gpiod.internal.GpioDContext;
import com.pi4j.library.gpiod.internal.GpioLine;
import com.pi4j.plugin.gpiod.provider.gpio.digital.GpioDDigitalInputProvider;
import com.pi4j.plugin.gpiod.provider.gpio.digital.GpioDDigitalOutputProvider;
import dev.reckoner.config.Pin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** The only class that uses Pi4J. */
final class Pi4jWiring implements Wiring {
  private static final String CONSUMER_PREFIX = "reckoner-";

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
    openChip(gpios);
    return open(
        context(GpioDDigitalOutputProvider.newInstance(), GpioDDigitalInputProvider.newInstance()),
        gpios);
  }

  /**
   * Goes as far as {@link #gpiod} does before it claims a line, so a running panel is left alone.
   */
  static void rehearse(Map<Pin, Integer> gpios) {
    try {
      openChip(gpios);
    } finally {
      GpioDContext.getInstance().close();
    }
  }

  private static void openChip(Map<Pin, Integer> gpios) {
    if (!BoardInfoHelper.runningOnRaspberryPi()) {
      nameAKnownBoard();
    }
    // Left to the providers, a failure here is swallowed, and later blamed on a missing jar.
    GpioDContext.getInstance().initialize();
    for (int gpio : gpios.values()) {
      GpioLine line = GpioDContext.getInstance().getOrOpenLine(gpio);
      String holder = Objects.requireNonNullElse(line.getConsumer(), "the kernel");
      if (line.isUsed() && !holder.startsWith(CONSUMER_PREFIX)) {
        throw new IllegalStateException("GPIO " + gpio + " is in use by " + holder);
      }
    }
  }

  /**
   * Pi4J refuses any board that is not on its list, such as a Compute Module 5 Lite, and takes a
   * board's name only from a file. Which name makes no difference: it finds the chip by its label.
   */
  private static void nameAKnownBoard() {
    try {
      Path model = Files.createTempFile("reckoner-board", null);
      Files.writeString(model, BoardModel.MODEL_5_B.getLabel());
      BoardCodeReader.setModelFilePath(model.toString());
      BoardInfoHelper.reinitialize();
      Files.delete(model);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write to the temporary folder", e);
    }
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
    return CONSUMER_PREFIX + pin.key();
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
