package dev.reckoner.sim.bench;

import static java.util.Objects.requireNonNull;

import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.sim.box.BoxProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a process has used and done: up to one moment, or between two. Read from Linux's /proc.
 *
 * @param wakeups of its working threads, which leaves out the JVM's own timers
 */
record ProcessUsage(
    long nanos,
    long cpuNanos,
    long wakeups,
    long pdus,
    long kernelDrops,
    long frames,
    long lateFrames,
    double peakResidentMb) {
  private static final String WAKEUPS = "voluntary_ctxt_switches";

  static ProcessUsage of(BoxProcess box) throws IOException {
    Map<String, Object> status = box.status();
    long skipped =
        status.entrySet().stream()
            .filter(figure -> figure.getKey().endsWith("." + HostFigure.FRAMES_SKIPPED.key()))
            .mapToLong(figure -> ((Number) figure.getValue()).longValue())
            .sum();
    return of(
        box.process(),
        number(status, CoreFigure.PDUS_RECEIVED),
        number(status, CoreFigure.KERNEL_DROPS),
        number(status, CoreFigure.FRAMES),
        number(status, CoreFigure.FRAMES_LATE) + skipped);
  }

  private static long number(Map<String, Object> status, CoreFigure counter) {
    return ((Number) requireNonNull(status.get(counter.key()))).longValue();
  }

  static ProcessUsage of(Process process, long pdus, long kernelDrops, long frames, long lateFrames)
      throws IOException {
    Path folder = Path.of("/proc", Long.toString(process.pid()));
    if (!Files.isDirectory(folder)) {
      throw new IOException("live benchmarks need Linux");
    }
    List<Path> threads;
    try (Stream<Path> listed = Files.list(folder.resolve("task"))) {
      threads = listed.toList();
    }
    String status = Files.readString(folder.resolve("status"));
    boolean oneThread = threads.size() == 1;
    long wakeups =
        oneThread
            ? field(status, WAKEUPS)
            : threads.stream().mapToLong(ProcessUsage::workerWakeups).sum();
    // The total for a process moves in steps of 10 ms, which is too coarse for a C host.
    Path threadTimes = folder.resolve("schedstat");
    long cpuNanos =
        oneThread && Files.exists(threadTimes)
            ? Long.parseLong(Files.readString(threadTimes).split(" ", -1)[0])
            : process.info().totalCpuDuration().orElseThrow().toNanos();
    return new ProcessUsage(
        System.nanoTime(),
        cpuNanos,
        wakeups,
        pdus,
        kernelDrops,
        frames,
        lateFrames,
        field(status, "VmHWM") * 1024 / 1e6);
  }

  private static long workerWakeups(Path thread) {
    try {
      String status = Files.readString(thread.resolve("status"));
      return status.startsWith("Name:\twork\n") || status.startsWith("Name:\tbox\n")
          ? field(status, WAKEUPS)
          : 0;
    } catch (IOException threadEnded) {
      return 0;
    }
  }

  private static long field(String status, String name) {
    return Long.parseLong(
        Pattern.compile("\n" + name + ":\\s*(\\d+)")
            .matcher(status)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
  }

  ProcessUsage since(ProcessUsage start) {
    return new ProcessUsage(
        nanos - start.nanos,
        cpuNanos - start.cpuNanos,
        wakeups - start.wakeups,
        pdus - start.pdus,
        kernelDrops - start.kernelDrops,
        frames - start.frames,
        lateFrames - start.lateFrames,
        peakResidentMb);
  }

  double cpuPercent() {
    return 100.0 * cpuNanos / nanos;
  }

  double perSecond(long count) {
    return count / Nanos.toSeconds(nanos);
  }

  double onTimePercent() {
    return 100 - 100.0 * lateFrames / Math.max(frames, lateFrames);
  }
}
