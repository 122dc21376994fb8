package dev.reckoner.telemetry;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.config.Config;
import dev.reckoner.config.MqttSettings;
import dev.reckoner.host.Schedule;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.net.Threads;
import dev.reckoner.runtime.Gateway;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/** Watches a box: its status, its alarms, and both over MQTT. */
public final class Telemetry implements AutoCloseable {
  private static final String VERSION =
      Objects.requireNonNullElse(
          Telemetry.class.getPackage().getImplementationVersion(), "unpackaged");

  /**
   * A frame starts on each whole second. Asking just after it leaves the most room before the next.
   */
  private static final long AFTER_FRAME_NANOS = Nanos.MILLISECOND;

  private final Gateway gateway;
  private final String name;
  private final Vitals vitals;
  private final InterfaceDrops interfaceDrops;
  private final Alarms alarms = new Alarms();
  private final Thread thread = Threads.daemons("telemetry").newThread(this::watch);

  /** Null with no broker, and then no MQTT or TLS class is loaded. */
  private volatile @Nullable Publisher publisher;

  private @Nullable MqttSettings mqtt;
  private final BigDecimal startTime = timeNow();
  private final AtomicLong alarmEvents = new AtomicLong();

  private Telemetry(Gateway gateway, Path root) {
    this.gateway = gateway;
    name = gateway.config().name();
    vitals = new Vitals(root);
    interfaceDrops = new InterfaceDrops(root, () -> gateway.config().udpListens());
  }

  /** Changes broker if the settings have changed. The events that wait go to the new one. */
  private synchronized void reconfigure(Config config) {
    if (config.mqtt().equals(mqtt)) {
      return;
    }
    mqtt = config.mqtt();
    Publisher old = publisher;
    // The old one says that the box is offline, which must not come after the new one's word.
    if (old != null) {
      old.close();
    }
    publisher = config.mqtt().broker() == null ? null : new Publisher(config.mqtt(), name, old);
  }

  public static Telemetry start(Gateway gateway) {
    return start(gateway, Path.of("/"));
  }

  /** {@code root} holds {@code proc} and {@code sys}. */
  static Telemetry start(Gateway gateway, Path root) {
    Telemetry telemetry = new Telemetry(gateway, root);
    telemetry.reconfigure(gateway.config());
    gateway.afterReload(telemetry::reconfigure);
    telemetry.thread.start();
    return telemetry;
  }

  /** The flat object that status and telemetry share, as of now, in JSON. Any thread may call. */
  public byte[] statusJson() throws IOException {
    return JSON.std.asBytes(status(withInterfaceDrops(gateway.figures().join())));
  }

  /** Each standing alarm with its latest symptom. Any thread may call. */
  public Map<Alarm, String> standingAlarms() {
    return alarms.inWords();
  }

  /** Whether an alarm of overload or fault stands. Any thread may call. */
  public boolean hasFault() {
    return alarms.standing().stream().anyMatch(Alarm::isFault);
  }

  /** Raises the panel's alarm with this reason, or clears it for null. Any thread may call. */
  public void setPanelFault(@Nullable String reason) {
    alarms.setPanelFault(reason);
  }

  private void watch() {
    Schedule seconds = new Schedule(1, gateway.nowNanos() + Nanos.SECOND);
    try {
      while (true) {
        TimeUnit.NANOSECONDS.sleep(seconds.dueNanos() + AFTER_FRAME_NANOS - gateway.nowNanos());
        if (seconds.take(gateway.nowNanos()) > 0) {
          interfaceDrops.sample();
          // If the box's thread hangs then so does this, and the fleet sees the box go stale.
          report(withInterfaceDrops(gateway.figures().get()));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | IOException e) {
      if (!(e.getCause() instanceof RejectedExecutionException)) {
        Logger.error(e, "telemetry and alarms have stopped");
      }
    }
  }

  /** The gateway knows only of what its sockets dropped. */
  private Map<String, Object> withInterfaceDrops(Map<String, Object> figures) {
    long drops = interfaceDrops.total();
    figures.put(BoxFigure.INTERFACE_DROPS.key(), drops);
    figures.computeIfPresent(
        CoreFigure.KERNEL_DROPS.key(),
        (key, atSockets) -> ((Number) atSockets).longValue() + drops);
    return figures;
  }

  private synchronized void report(Map<String, Object> figures) throws IOException {
    figures.putAll(vitals.sample());
    if (publisher != null) {
      publisher.copyTo(figures);
    }
    for (Alarms.Change change : alarms.advance(figures)) {
      announce(change);
    }
    if (publisher != null && publisher.isConnected()) {
      publisher.offerTelemetry(JSON.std.asBytes(status(figures)));
    }
  }

  private void announce(Alarms.Change change) throws IOException {
    if (change.raised()) {
      Logger.warn("alarm {} raised: {}", change.alarm().key(), change.detail());
    } else {
      Logger.info("alarm {} cleared", change.alarm().key());
    }
    long number = alarmEvents.incrementAndGet();
    if (publisher != null) {
      Map<String, Object> event = heading();
      event.put("number", number);
      event.put("alarm", change.alarm().key());
      event.put("state", change.raised() ? "raised" : "cleared");
      event.put("severity", change.alarm().severity());
      event.put("detail", change.detail());
      publisher.offerEvent(JSON.std.asBytes(event));
    }
  }

  private Map<String, Object> heading() {
    Map<String, Object> heading = new LinkedHashMap<>();
    heading.put(BoxFigure.SCHEMA.key(), BoxFigure.SCHEMA_VERSION);
    heading.put(BoxFigure.NAME.key(), name);
    heading.put(BoxFigure.TIME.key(), timeNow());
    heading.put(BoxFigure.START_TIME.key(), startTime);
    return heading;
  }

  private static BigDecimal timeNow() {
    // A double this large would be written with an exponent.
    return BigDecimal.valueOf(System.currentTimeMillis(), 3);
  }

  private Map<String, Object> status(Map<String, Object> figures) {
    Map<String, Object> status = heading();
    status.put(BoxFigure.VERSION.key(), VERSION);
    status.put(BoxFigure.UPTIME_S.key(), gateway.nowNanos() / Nanos.SECOND);
    status.put(
        BoxFigure.ALARMS.key(),
        alarms.standing().stream().map(Alarm::key).collect(Collectors.joining(",")));
    status.put(BoxFigure.ALARM_EVENTS.key(), alarmEvents.get());
    vitals.copyTo(status);
    Publisher current = publisher;
    if (current == null) {
      status.put(BoxFigure.MQTT.key(), MqttState.OFF.key());
    } else {
      current.copyTo(status);
    }
    status.putAll(figures);
    return status;
  }

  @Override
  public synchronized void close() {
    thread.interrupt();
    if (publisher != null) {
      publisher.close();
    }
  }
}
