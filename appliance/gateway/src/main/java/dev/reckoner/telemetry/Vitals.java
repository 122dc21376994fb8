package dev.reckoner.telemetry;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the process uses, and how the board is faring. */
final class Vitals {
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

  private final OperatingSystemMXBean system =
      (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
  private final List<GarbageCollectorMXBean> collectors =
      ManagementFactory.getGarbageCollectorMXBeans();
  private final Path processStatus;
  private final Path temperature;
  private final Path root;
  private long sampledAtNanos = System.nanoTime();
  private long cpuNanos = system.getProcessCpuTime();
  private long pausedMillis = pausedMillis();
  private volatile Map<String, Object> lastSecond =
      Map.of(
          BoxFigure.CPU_PERCENT.key(),
          0,
          BoxFigure.GC_PAUSE_LAST_SECOND_MS.key(),
          0,
          BoxFigure.SUPPLY_VOLTAGE.key(),
          Power.Supply.UNKNOWN.key());

  /** {@code root} holds {@code proc} and {@code sys}. */
  Vitals(Path root) {
    processStatus = root.resolve("proc/self/status");
    temperature = root.resolve("sys/class/thermal/thermal_zone0/temp");
    this.root = root;
  }

  /** Call once a second, from one thread. Returns the figures that alarms may need. */
  Map<String, Object> sample() {
    long nowNanos = System.nanoTime();
    long cpuNowNanos = system.getProcessCpuTime();
    long pausedNowMillis = pausedMillis();
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put(
        BoxFigure.CPU_PERCENT.key(),
        Math.round(100.0 * (cpuNowNanos - cpuNanos) / Math.max(1, nowNanos - sampledAtNanos)));
    figures.put(BoxFigure.GC_PAUSE_LAST_SECOND_MS.key(), pausedNowMillis - pausedMillis);
    KernelFiles.read(temperature, text -> Math.round(Long.parseLong(text) / 100.0) / 10.0)
        .ifPresent(degrees -> figures.put(BoxFigure.TEMPERATURE_C.key(), degrees));
    Power power = Power.read(root);
    figures.put(BoxFigure.SUPPLY_VOLTAGE.key(), power.supply().key());
    power.flags().ifPresent(flags -> figures.put(BoxFigure.THROTTLING_FLAGS.key(), flags));
    sampledAtNanos = nowNanos;
    cpuNanos = cpuNowNanos;
    pausedMillis = pausedNowMillis;
    lastSecond = figures;
    return figures;
  }

  /** Any thread may call. */
  void copyTo(Map<String, Object> status) {
    status.putAll(lastSecond);
    KernelFiles.read(processStatus, RESIDENT::matcher)
        .filter(Matcher::find)
        .ifPresent(
            found ->
                status.put(
                    BoxFigure.MEMORY_RESIDENT_BYTES.key(), 1024 * Long.parseLong(found.group(1))));
    Runtime runtime = Runtime.getRuntime();
    status.put(BoxFigure.MEMORY_HEAP_BYTES.key(), runtime.totalMemory() - runtime.freeMemory());
    status.put(
        BoxFigure.GC_PAUSES.key(),
        collectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum());
    status.put(BoxFigure.GC_PAUSE_MS.key(), pausedMillis());
  }

  private long pausedMillis() {
    long millis = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      millis += collector.getCollectionTime();
    }
    return millis;
  }
}
