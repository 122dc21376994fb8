package dev.reckoner.panel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.pi4j.context.Context;
import com.pi4j.io.gpio.digital.DigitalOutput;
import com.pi4j.io.gpio.digital.DigitalState;
import com.pi4j.plugin.mock.provider.gpio.digital.MockDigitalInput;
import com.pi4j.plugin.mock.provider.gpio.digital.MockDigitalInputProvider;
import com.pi4j.plugin.mock.provider.gpio.digital.MockDigitalOutputProvider;
import dev.reckoner.box.Box;
import dev.reckoner.client.FrameClient;
import dev.reckoner.config.Config;
import dev.reckoner.config.Pin;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.runtime.Dump;
import dev.reckoner.runtime.Gateway;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A live box with its panel on Pi4J's mock providers. */
final class PanelTest {
  @TempDir Path folder;
  private final Context pi4j =
      Pi4jWiring.context(
          MockDigitalOutputProvider.newInstance(), MockDigitalInputProvider.newInstance());
  private final AtomicBoolean fault = new AtomicBoolean();
  private final AtomicReference<String> alarm = new AtomicReference<>();
  private final AtomicInteger buttonReads = new AtomicInteger();
  private final List<String> bookmarks = new CopyOnWriteArrayList<>();
  private volatile Pin brokenPin;
  private Gateway gateway;
  private Panel panel;

  private void startBox(String settings) {
    gateway =
        Gateway.start(
            Config.parse("lan.listen = '127.0.0.1:0'\nframes.listen = '127.0.0.1:0'\n" + settings));
  }

  private void startPanel(Supplier<Wiring> wiring) {
    panel = Panel.start(gateway, fault::get, alarm::set, bookmarks::add, folder, wiring);
  }

  private void start(String settings) throws IOException {
    Files.createFile(folder.resolve("gpiochip0"));
    startBox("[panel]\nsave_folder = '" + folder.resolve("saved") + "'\n" + settings);
    Wiring mock = Pi4jWiring.open(pi4j, gateway.config().panel().gpios());
    startPanel(
        () ->
            new Wiring() {
              @Override
              public void set(Pin output, boolean high) {
                if (output == brokenPin) {
                  throw new com.pi4j.io.exception.IOException("the line is gone");
                }
                mock.set(output, high);
              }

              @Override
              public boolean isButtonDown() {
                buttonReads.incrementAndGet();
                return mock.isButtonDown();
              }

              @Override
              public void close() {
                mock.close();
              }
            });
    setButton(DigitalState.HIGH);
  }

  @AfterEach
  void stop() {
    panel.close();
    gateway.close();
  }

  private static void eventually(Callable<Boolean> condition) {
    await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofSeconds(30)).until(condition);
  }

  private DigitalOutput output(Pin pin) {
    return pi4j.io(Pi4jWiring.consumer(pin));
  }

  /** Returns once the panel has sampled the new level often enough to believe it. */
  private void setButton(DigitalState level) {
    pi4j.<MockDigitalInput>io(Pi4jWiring.consumer(Pin.BUTTON)).mockState(level);
    int reads = buttonReads.get();
    eventually(() -> buttonReads.get() > reads + 2);
  }

  private void pressBriefly() {
    setButton(DigitalState.LOW);
    setButton(DigitalState.HIGH);
  }

  private void sendState() throws IOException {
    byte[] pdu = EntityStatePdu.create(7, EntityKey.of(1, 1, 2, 3), 0);
    try (DatagramSocket socket = new DatagramSocket()) {
      socket.send(new DatagramPacket(pdu, pdu.length, gateway.lanAddress()));
    }
  }

  @Test
  void theLedsFollowTheBoxAndGoOutWhenItStops() throws IOException {
    start("host_gpio = 5");
    assertThat(output(Pin.HOST).address()).isEqualTo(5);
    eventually(() -> Pin.LEDS.stream().allMatch(led -> output(led).isHigh()));
    eventually(() -> Pin.LEDS.stream().allMatch(led -> output(led).isLow()));
    eventually(output(Pin.RUNNING)::isHigh);
    eventually(
        () -> {
          sendState();
          return output(Pin.TRAFFIC).isHigh();
        });
    try (FrameClient unused = FrameClient.connect(gateway.address("frames"))) {
      eventually(output(Pin.HOST)::isHigh);
    }
    eventually(output(Pin.HOST)::isLow);
    fault.set(true);
    DigitalOutput faultLed = output(Pin.FAULT);
    eventually(faultLed::isHigh);

    panel.close();

    eventually(faultLed::isLow);
    assertThat(alarm).hasNullValue();
  }

  @Test
  void aLongPressTogglesPassThroughAndSavesNothing() throws IOException {
    start("long_press_s = 0.5");
    for (boolean on : new boolean[] {true, false}) {
      setButton(DigitalState.LOW);
      eventually(() -> gateway.call(Box::isPassThrough).join() == on);
      setButton(DigitalState.HIGH);
      eventually(() -> output(Pin.HOST).isLow() && output(Pin.PASS_THROUGH).isHigh() == on);
    }
    assertThat(folder.resolve("saved")).doesNotExist();
    assertThat(bookmarks).isEmpty();
  }

  @Test
  void aShortPressMarksAndSavesTheRecorderAndAFailedSaveIsAnAlarmUntilOneSucceeds()
      throws IOException {
    start("long_press_s = 30");
    Path saved = Files.createFile(folder.resolve("saved"));
    sendState();
    pressBriefly();
    eventually(() -> alarm.get() != null);
    assertThat(alarm.get()).startsWith("cannot save the recorder in " + saved);

    Files.delete(saved);
    pressBriefly();
    eventually(() -> alarm.get() == null);

    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    assertThat(Dump.write(gateway, false, expected)).isEqualTo(1);
    assertThat(saved.toFile().listFiles())
        .singleElement()
        .satisfies(file -> assertThat(file).hasSize(expected.size()));
    assertThat(gateway.call(Box::isPassThrough).join()).isFalse();
    assertThat(bookmarks).hasSize(2).allMatch(name -> name.matches("button \\d\\d:\\d\\d:\\d\\d"));
  }

  @Test
  void pulsesAtMostOnceAFrame() throws IOException {
    start("sync = true");
    AtomicInteger pulses = new AtomicInteger();
    long framesBefore = gateway.framesRun();
    output(Pin.SYNC).addListener(change -> pulses.addAndGet(change.state().isHigh() ? 1 : 0));
    eventually(() -> pulses.get() >= 20);
    // One frame may be under way at each end.
    assertThat((long) pulses.get()).isLessThanOrEqualTo(gateway.framesRun() - framesBefore + 2);
  }

  @ParameterizedTest
  @EnumSource(names = {"RUNNING", "SYNC"})
  void aLineThatFailsRaisesTheAlarmAndTheBoxRunsOn(Pin pin) throws IOException {
    start("sync = true");
    brokenPin = pin;
    eventually(() -> "the line is gone".equals(alarm.get()));
    long frames = gateway.framesRun();
    eventually(() -> gateway.framesRun() > frames);
  }

  @ParameterizedTest
  @CsvSource({"'', ", "[panel], this machine has no GPIO"})
  void withNoGpioOnlyAConfiguredPanelIsAnAlarm(String settings, String reason) {
    startBox(settings);
    startPanel(
        () -> {
          throw new AssertionError("opened");
        });
    assertThat(alarm.get()).isEqualTo(reason);
  }

  @Test
  @DisabledIf(value = "hasRealPins", disabledReason = "it would drive real pins")
  void aChipThatDoesNotOpenIsAnAlarmAndNeverAMock() throws IOException {
    Files.createFile(folder.resolve("gpiochip0"));
    startBox("[panel]");
    startPanel(() -> Pi4jWiring.gpiod(gateway.config().panel().gpios()));
    eventually(() -> alarm.get() != null);
    // Pi4J has native libraries for Arm only.
    assertThat(alarm.get()).containsAnyOf("Couldn't identify gpiochip", "os.arch");
  }

  static boolean hasRealPins() {
    return !Gpio.chips(Gpio.DEVICES).isEmpty();
  }
}
