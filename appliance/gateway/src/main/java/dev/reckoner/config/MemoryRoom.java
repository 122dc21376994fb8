package dev.reckoner.config;

import com.sun.management.OperatingSystemMXBean;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.box.Footprint;
import dev.reckoner.world.WorldSettings;
import java.lang.management.ManagementFactory;
import java.util.function.IntPredicate;

/** How the box divides the memory that it may use. docs/limits.md explains the shares. */
public record MemoryRoom(long heapBytes) {
  /** What the JVM needs outside the heap, for classes, compiled code and threads. */
  private static final long JVM_BYTES = 64 << 20;

  /** The JVM's heap; or less in a container so small that the heap and the frames overfill it. */
  public static MemoryRoom ofThisMachine() {
    long machineBytes =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    return new MemoryRoom(
        Math.min(Runtime.getRuntime().maxMemory(), (machineBytes - JVM_BYTES) * 4 / 5));
  }

  /** The buffers of all frames together, which are outside the heap. */
  public long frameBytes() {
    return heapBytes / 4;
  }

  /**
   * What a burst from the LAN may take outside the heap, for the seconds that it waits to be read.
   */
  public long burstBytes() {
    return Math.min(48 << 20, heapBytes / 12);
  }

  /**
   * The heap in use, garbage included, at which the box collects. The rest is for what is allocated
   * between two looks at it, and for the collector, which needs room to empty the young generation.
   */
  public long collectAtBytes() {
    return heapBytes - heapBytes / 10;
  }

  /** The most that may be live. The gap above it keeps full collections apart. */
  public long keepBytes() {
    return collectAtBytes() - heapBytes / 20;
  }

  /** The most that may be live with a new host. The gap above it keeps that host from flapping. */
  public long usableBytes() {
    return keepBytes() - heapBytes / 50;
  }

  /** The usual size of the table, unless that could not be filled here. */
  int defaultMaxEntities() {
    int recorderBytes = BoxSettings.DEFAULT.recorderBytes();
    return Math.max(
        1,
        largest(
            WorldSettings.DEFAULT.maxEntities(),
            slots -> Footprint.fullBox(slots, recorderBytes) <= usableBytes()));
  }

  /** The largest size up to {@code most} that fits, or 0. Every smaller one must fit too. */
  static int largest(int most, IntPredicate fits) {
    int found = 0;
    for (int step = Integer.highestOneBit(most); step > 0; step /= 2) {
      found += found + step <= most && fits.test(found + step) ? step : 0;
    }
    return found;
  }

  /** A size for people to read, rounded up. */
  public static String mib(long bytes) {
    return -Math.floorDiv(-bytes, 1 << 20) + " MiB";
  }
}
