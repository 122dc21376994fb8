package dev.reckoner.record;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.math.Nanos;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * All that has yet to reach a disk, and the account of what has. It outlives each {@link
 * DiskThread}, so a new folder takes over where the old one ended.
 *
 * <p>A stamp is a reading of the steady clock. Stamps put things in order, and measure waits, even
 * when the wall clock is set.
 */
final class DiskBacklog {
  /** The most bookmarks that can wait for a disk that is away. */
  static final int MAX_BOOKMARKS = 100;

  /** The wall clock is read once a second. A smaller step back is the error of that reading. */
  private static final long CLOCK_STEP_NANOS = 100 * Nanos.MILLISECOND;

  /** A bookmark on its way, and whether it has reached the disk or has been given up. */
  record Mark(long stampNanos, long epochNanos, String text, CompletableFuture<Boolean> saved) {}

  /** Datagrams that are missing from the recording. */
  record Gap(long datagrams, String why) {}

  final Spool spool = new Spool();
  final LongSupplier steadyClock;
  final AtomicLong heard = new AtomicLong();
  final AtomicLong saved = new AtomicLong();
  final AtomicLong lost = new AtomicLong();
  final AtomicLong bookmarksSaved = new AtomicLong();

  private final Deque<Mark> marks = new ConcurrentLinkedDeque<>();
  private final AtomicReference<@Nullable Gap> unmarkedGap = new AtomicReference<>();
  private volatile long latestEpochNanos;

  DiskBacklog(LongSupplier steadyClock) {
    this.steadyClock = steadyClock;
  }

  /** Only the box's thread may call. */
  void add(DatagramBatch batch, long epochNanos) {
    if (batch.size() == 0) {
      return;
    }
    heard.addAndGet(batch.size());
    if (!spool.add(batch, steadyClock.getAsLong(), inOrder(epochNanos))) {
      lost.addAndGet(batch.size());
    }
  }

  /** Returns null if too many wait. Only the box's thread may call. */
  @Nullable Mark addMark(String text, long epochNanos) {
    if (marks.size() >= MAX_BOOKMARKS) {
      return null;
    }
    Mark mark =
        new Mark(steadyClock.getAsLong(), inOrder(epochNanos), text, new CompletableFuture<>());
    marks.add(mark);
    return mark;
  }

  private long inOrder(long epochNanos) {
    if (epochNanos > latestEpochNanos || latestEpochNanos - epochNanos > CLOCK_STEP_NANOS) {
      latestEpochNanos = epochNanos;
    }
    return latestEpochNanos;
  }

  /** The time of the last datagram or bookmark. */
  long latestEpochNanos() {
    return latestEpochNanos;
  }

  /** The oldest bookmark, if it was made by then. */
  @Nullable Mark takeMark(long untilStampNanos) {
    Mark first = marks.peek();
    return first != null && first.stampNanos() - untilStampNanos <= 0 && marks.remove(first)
        ? first
        : null;
  }

  /** Takes back bookmarks that did not reach the disk, oldest first. */
  void putBack(List<Mark> unsaved) {
    for (int i = unsaved.size() - 1; i >= 0; i--) {
      marks.addFirst(unsaved.get(i));
    }
  }

  /** Gaps with nothing recorded between them are one, which keeps its first reason. */
  void addGap(long datagrams, String why) {
    if (datagrams > 0) {
      unmarkedGap.updateAndGet(
          gap ->
              gap == null
                  ? new Gap(datagrams, why)
                  : new Gap(gap.datagrams() + datagrams, gap.why()));
    }
  }

  @Nullable Gap takeGap() {
    return unmarkedGap.getAndSet(null);
  }

  long waiting() {
    return -saved.get() - lost.get() + heard.get();
  }
}
