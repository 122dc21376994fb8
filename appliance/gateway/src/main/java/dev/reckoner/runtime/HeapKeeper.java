package dev.reckoner.runtime;

import dev.reckoner.net.Threads;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Keeps resident memory flat. The heap starts large, so that a flood of new entities meets no full
 * collection; left alone, it would slowly fill with what departed hosts leave behind.
 */
public final class HeapKeeper implements AutoCloseable {
  private static final long LEAST_GROWTH_BYTES = 8 << 20;
  private static final long BYTES_PER_ENTITY = 1000;

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.daemons("heap"));

  /** The old generation is the only heap pool that has a threshold. */
  private final List<MemoryPoolMXBean> old =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
          .toList();

  private final Gateway gateway;
  private long liveBytes = Long.MAX_VALUE;
  private int slots;

  public HeapKeeper(Gateway gateway) {
    this.gateway = gateway;
    var unused = timer.scheduleWithFixedDelay(this::check, 0, 5, TimeUnit.SECONDS);
  }

  private void check() {
    int slotsNow = gateway.call(box -> box.world().entities().slotLimit()).join();
    long usedBytes = usedBytes();
    liveBytes =
        liveBytes > usedBytes ? usedBytes : liveBytes + BYTES_PER_ENTITY * (slotsNow - slots);
    slots = slotsNow;
    if (usedBytes - liveBytes > Math.max(LEAST_GROWTH_BYTES, liveBytes / 2)) {
      System.gc();
      liveBytes = usedBytes();
    }
  }

  private long usedBytes() {
    return old.stream().mapToLong(pool -> pool.getUsage().getUsed()).sum();
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }
}
