package dev.reckoner.panel;

import dev.reckoner.config.PanelSettings;
import dev.reckoner.config.Pin;
import dev.reckoner.input.BadInputException;
import dev.reckoner.net.BoxLog;
import dev.reckoner.net.Threads;
import dev.reckoner.runtime.Dump;
import dev.reckoner.runtime.Gateway;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/** The front panel: LEDs, a button and a sync pulse. No fault of it stops the box. */
public final class Panel implements AutoCloseable {
  private static final long TICK_MILLIS = 25;
  private static final int TICKS_PER_READING = 4;
  private static final long STOP_WITHIN_MILLIS = 300;
  private static final DateTimeFormatter TIME_OF_DAY =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Gateway gateway;
  private final PanelSettings settings;
  private final BooleanSupplier hasFault;
  private final Consumer<@Nullable String> alarm;
  private final Consumer<String> bookmark;
  private final CountDownLatch closing = new CountDownLatch(1);
  private final AtomicBoolean saved = new AtomicBoolean();
  private final Thread thread;
  private CompletableFuture<?> saving = CompletableFuture.completedFuture(true);
  private volatile Lights.Activity reading = Lights.Activity.NONE;
  private boolean broken;

  private Panel(
      Gateway gateway,
      BooleanSupplier hasFault,
      Consumer<@Nullable String> alarm,
      Consumer<String> bookmark,
      Supplier<Wiring> wiring) {
    this.bookmark = bookmark;
    this.gateway = gateway;
    this.hasFault = hasFault;
    this.alarm = alarm;
    settings = gateway.config().panel();
    thread = Threads.daemons("panel").newThread(() -> run(wiring));
  }

  /**
   * Starts the configured panel, or says once why there is none.
   *
   * @param alarm takes the reason that the panel fails, or null when it no longer does
   * @param bookmark takes the name of a bookmark for each short press, and must not block
   */
  public static Panel start(
      Gateway gateway,
      BooleanSupplier hasFault,
      Consumer<@Nullable String> alarm,
      Consumer<String> bookmark) {
    Map<Pin, Integer> gpios = gateway.config().panel().gpios();
    return start(gateway, hasFault, alarm, bookmark, Gpio.DEVICES, () -> Pi4jWiring.gpiod(gpios));
  }

  static Panel start(
      Gateway gateway,
      BooleanSupplier hasFault,
      Consumer<@Nullable String> alarm,
      Consumer<String> bookmark,
      Path devices,
      Supplier<Wiring> wiring) {
    Panel panel = new Panel(gateway, hasFault, alarm, bookmark, wiring);
    Optional<String> obstacle = Gpio.obstacle(devices);
    if (!panel.settings.enabled()) {
      Logger.info(
          "no front panel: {}",
          Gpio.chips(devices).isEmpty()
              ? obstacle.orElseThrow()
              : "[panel] is absent or not enabled, so GPIO is left alone");
    } else if (obstacle.isPresent()) {
      panel.fail(obstacle.get());
    } else {
      panel.thread.start();
    }
    return panel;
  }

  private void run(Supplier<Wiring> opener) {
    try (Wiring wiring = opener.get();
        SyncPulse unused =
            settings.gpios().containsKey(Pin.SYNC)
                ? new SyncPulse(gateway, wiring, settings.syncPulseNanos(), this::fail)
                : null) {
      Logger.info("the front panel is on");
      drive(wiring);
    } catch (RuntimeException | LinkageError e) {
      fail(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void drive(Wiring wiring) throws InterruptedException {
    Button button = new Button(settings.longPressNanos());
    Lights lights = new Lights(gateway.nowNanos());
    Set<Pin> shown = Set.of();
    CompletableFuture<?> asked = CompletableFuture.completedFuture(true);
    for (long tick = 0; !closing.await(TICK_MILLIS, TimeUnit.MILLISECONDS); tick++) {
      long nowNanos = gateway.nowNanos();
      switch (button.sample(wiring.isButtonDown(), nowNanos)) {
        case SHORT -> {
          bookmark.accept("button " + TIME_OF_DAY.format(Instant.now()));
          startSaving();
        }
        case LONG -> togglePassThrough();
        case NONE -> {}
      }
      if (tick % TICKS_PER_READING != 0) {
        continue;
      }
      // Never waited for, so that the LEDs can show a box that has stalled.
      if (asked.isDone()) {
        asked = gateway.call(box -> reading = Lights.Activity.of(box));
      }
      if (saved.getAndSet(false)) {
        lights.lightAll(nowNanos);
      }
      Set<Pin> lit = lights.lit(reading, hasFault.getAsBoolean(), nowNanos);
      for (Pin led : Pin.LEDS) {
        if (lit.contains(led) != shown.contains(led)) {
          wiring.set(led, lit.contains(led));
        }
      }
      shown = lit;
    }
  }

  private void togglePassThrough() {
    var unused =
        gateway.call(
            box -> {
              box.setPassThrough(!box.isPassThrough());
              BoxLog.warn("the button turned pass-through " + (box.isPassThrough() ? "on" : "off"));
              return box.isPassThrough();
            });
  }

  private void startSaving() {
    if (saving.isDone()) {
      saving =
          CompletableFuture.runAsync(
              this::save, task -> Threads.daemons("save").newThread(task).start());
    }
  }

  private void save() {
    try {
      Path file =
          SavedRecordings.save(
              settings.saveFolder(), Instant.now(), out -> Dump.write(gateway, false, out));
      Logger.info("the button saved the recorder as {}", file);
      saved.set(true);
      report(null);
    } catch (IOException e) {
      String reason =
          "cannot save the recorder in "
              + BadInputException.forFile(settings.saveFolder(), e).getMessage();
      Logger.warn("{}", reason);
      report(reason);
    }
  }

  private void fail(Throwable failure) {
    fail(Gpio.reason(failure));
  }

  private synchronized void fail(String reason) {
    if (!broken) {
      Logger.warn("the front panel has failed: {}", reason);
    }
    report(reason);
    broken = true;
  }

  /** A broken line stays the alarm's reason until a restart. */
  private synchronized void report(@Nullable String reason) {
    if (!broken) {
      alarm.accept(reason);
    }
  }

  static void awaitEnd(Thread thread) {
    try {
      thread.join(STOP_WITHIN_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closing.countDown();
    awaitEnd(thread);
  }
}
