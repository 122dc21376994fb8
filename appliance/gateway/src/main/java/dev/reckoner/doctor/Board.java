package dev.reckoner.doctor;

import com.sun.management.OperatingSystemMXBean;
import dev.reckoner.admin.AdminClient;
import dev.reckoner.input.BadInputException;
import dev.reckoner.output.Columns;
import dev.reckoner.output.Terminal;
import dev.reckoner.telemetry.Power;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What this machine is, and how its supply and its cooling bore up while they were watched. */
public final class Board {
  private static final Pattern SYSTEM_NAME = Pattern.compile("(?m)^PRETTY_NAME=\"?([^\"\n]+)");

  private final OperatingSystemMXBean system =
      (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
  private final double loadAtStart = system.getSystemLoadAverage();
  private final Machine machine;
  private final boolean isBoxRunning;
  private @Nullable Power first;
  private boolean wasLow;
  private boolean wasSlowed;
  private long hottestMillidegrees = Long.MIN_VALUE;

  /** Without root the admin socket is closed, but systemd still tells of the service. */
  Board(Machine machine, boolean boxAnswers) {
    this.machine = machine;
    isBoxRunning = boxAnswers || machine.ask("systemctl", "is-active", "reckoner").isPresent();
  }

  public static Board real() {
    return new Board(Machine.real(), boxAnswers());
  }

  private static boolean boxAnswers() {
    try {
      return !AdminClient.status(null).isEmpty();
    } catch (BadInputException e) {
      return false;
    }
  }

  public boolean isBoxRunning() {
    return isBoxRunning;
  }

  /** Call every 2 s, which is how long the kernel remembers a dip. Any thread may call. */
  public synchronized void samplePower() {
    Power now =
        BoardChecks.powerSinceBoot(machine).orElseGet(() -> Power.read(machine.root().toPath()));
    if (first == null) {
      first = now;
    }
    // The firmware's memory since boot shows what came and went between two samples.
    wasLow |= now.supply() == Power.Supply.LOW || (now.wasLowEarlier() && !first.wasLowEarlier());
    wasSlowed |= now.isSlowed() || (now.wasSlowedEarlier() && !first.wasSlowedEarlier());
    machine
        .number("sys/class/thermal/thermal_zone0/temp")
        .ifPresent(heat -> hottestMillidegrees = Math.max(hottestMillidegrees, heat));
  }

  /** One line each, by heading. None names the machine or its owner. */
  public Map<String, String> facts() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "Board",
        "%s; processors: %s (%s); memory: %s MiB"
            .formatted(
                model(),
                system.getAvailableProcessors(),
                system.getArch(),
                system.getTotalMemorySize() >> 20));
    facts.put("System", systemName() + system.getName() + " " + system.getVersion());
    facts.put("Java", System.getProperty("java.vm.name") + " " + Runtime.version());
    facts.put("Power", power());
    facts.put(
        "Service",
        isBoxRunning ? "RUNNING beside this test, so the figures may be low" : "not running");
    if (loadAtStart >= 0) {
      facts.put(
          "Load",
          Columns.rounded(loadAtStart, 1)
              + " on average before the run"
              + (loadAtStart > 1 ? "; OTHER WORK may have lowered the figures" : ""));
    }
    facts.replaceAll((heading, fact) -> Terminal.oneLine(fact));
    return facts;
  }

  private String model() {
    return machine
        .text("sys/firmware/devicetree/base/model")
        .or(() -> machine.text("sys/class/dmi/id/product_name"))
        .map(text -> text.replace("\0", ""))
        .orElse("unknown model");
  }

  private String systemName() {
    return machine
        .text("etc/os-release")
        .flatMap(text -> SYSTEM_NAME.matcher(text).results().findFirst())
        .map(found -> found.group(1) + ", ")
        .orElse("");
  }

  private synchronized String power() {
    Optional<Power> known = Optional.ofNullable(first);
    boolean knowsVoltage = known.filter(p -> p.supply() != Power.Supply.UNKNOWN).isPresent();
    boolean knowsThrottling = known.flatMap(Power::flags).isPresent();
    return (wasLow ? "LOW VOLTAGE" : knowsVoltage ? "good voltage" : "voltage unknown")
        + (wasSlowed ? ", THROTTLED" : knowsThrottling ? ", no throttling" : ", throttling unknown")
        + (hottestMillidegrees == Long.MIN_VALUE
            ? ""
            : ", at most " + Math.round(hottestMillidegrees / 1e3) + " °C")
        + " during the run";
  }
}
