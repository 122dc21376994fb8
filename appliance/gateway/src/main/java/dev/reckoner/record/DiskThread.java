package dev.reckoner.record;

import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.net.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Moves the backlog to one folder, in rounds that each end with a sync. When the disk fails it
 * counts what was lost, and keeps trying. Nothing ever waits long for this thread, since a disk can
 * hang it for good.
 */
final class DiskThread {
  /** A power cut loses one round, and the time that the disk takes over the next. */
  private static final long ROUND_NANOS = 400 * Nanos.MILLISECOND;

  private static final long RETRY_NANOS = Nanos.SECOND;

  /** How long datagrams wait for a disk that has failed. */
  private static final long LONGEST_WAIT_NANOS = 5 * Nanos.SECOND;

  /** A disk that is further behind than this is a problem, even before anything is lost. */
  private static final long BEHIND_NANOS = 2 * Nanos.SECOND;

  /** How long a stop, or the next folder, waits for the last round. */
  private static final long FINISH_WITHIN_MILLIS = 1000;

  private static final int BATCHES_AT_ONCE = 16;
  private static final String TOO_SLOW = "the disk was too slow";
  private static final long NO_END = Long.MAX_VALUE;
  private static final long DISMISSED = -1;

  private final DiskBacklog backlog;
  private final Disk.Opener opener;
  private final Spool.Reader reader;
  private final Thread thread = Threads.daemons("record").newThread(this::run);
  private final Semaphore wakeUps = new Semaphore(0);

  /** The place in the spool at which to stop. */
  private volatile long end = NO_END;

  private volatile boolean followed;
  private volatile @Nullable String failure;
  private volatile long savedUntilNanos;
  private volatile Disk.Space space = Disk.Space.UNKNOWN;

  // Only this thread uses the rest.
  private final List<DiskBacklog.Mark> unsyncedMarks = new ArrayList<>();
  private final List<DiskBacklog.Gap> unsyncedGaps = new ArrayList<>();
  private @Nullable DiskThread previous;
  private @Nullable Disk disk;
  private long givenToDisk;
  private long savedByDisk;

  private DiskThread(DiskBacklog backlog, Disk.Opener opener, @Nullable DiskThread previous) {
    this.backlog = backlog;
    this.opener = opener;
    this.previous = previous;
    reader = backlog.spool.new Reader();
    savedUntilNanos = now();
  }

  /** Starts to write once {@code previous}, which has been told to finish, has done so or hangs. */
  static DiskThread start(DiskBacklog backlog, Disk.Opener opener, @Nullable DiskThread previous) {
    DiskThread started = new DiskThread(backlog, opener, previous);
    started.thread.start();
    return started;
  }

  /** Starts the next round now. */
  void wake() {
    wakeUps.release();
  }

  /**
   * Has it write what has been heard so far, and end. If its disk fails, that is left to the next
   * thread if it is to be followed by one, and is lost otherwise.
   */
  void finish(boolean toBeFollowed) {
    followed = toBeFollowed;
    end = backlog.spool.end();
    wake();
  }

  /** Waits a short while for it to finish. After that it takes no more from the backlog. */
  void awaitFinish() {
    try {
      thread.join(FINISH_WITHIN_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    followed = true;
    end = DISMISSED;
  }

  /** What is wrong, in words; empty if nothing is. */
  String problem() {
    String failed = failure;
    if (failed != null) {
      return failed;
    }
    long behindNanos = now() - savedUntilNanos;
    return behindNanos > BEHIND_NANOS
        ? "the disk is slow or has hung, and is " + behindNanos / Nanos.SECOND + " s behind"
        : "";
  }

  Disk.Space space() {
    return space;
  }

  private long now() {
    return backlog.steadyClock.getAsLong();
  }

  private void run() {
    if (previous != null) {
      previous.awaitFinish();
      previous = null;
    }
    try {
      while (end == NO_END) {
        long startNanos = now();
        if (!writeRoundOrFail()) {
          long pauseNanos = failure == null ? ROUND_NANOS : RETRY_NANOS;
          var unused = wakeUps.tryAcquire(startNanos + pauseNanos - now(), TimeUnit.NANOSECONDS);
          wakeUps.drainPermits();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    writeTheRest();
  }

  private void writeTheRest() {
    boolean more = true;
    while (more && end != DISMISSED) {
      more = writeRoundOrFail();
    }
    closeDisk();
    String why = Objects.requireNonNullElse(failure, TOO_SLOW);
    // What the reader has taken out cannot be left to the next thread.
    discard(followed ? DISMISSED : end, now(), why);
    if (!followed) {
      // A later recording must not start with the notes of this one.
      backlog.spool.takeFinalDrops();
      backlog.takeGap();
      for (DiskBacklog.Mark mark; (mark = backlog.takeMark(now())) != null; ) {
        mark.saved().complete(false);
      }
    }
  }

  /** Returns whether the next round should follow at once. */
  private boolean writeRoundOrFail() {
    try {
      if (disk == null) {
        disk = opener.open();
      }
      boolean more = writeRound(disk);
      failure = null;
      return more;
    } catch (IOException | RuntimeException e) {
      fail(e instanceof IOException io ? BadInputException.why(io) : e.toString());
      return false;
    }
  }

  private boolean writeRound(Disk open) throws IOException {
    space = open.check();
    long startNanos = now();
    long latestEpochNanos = backlog.latestEpochNanos();
    long roundEnd = backlog.spool.end();
    while (writeSome(open, roundEnd)) {
      if (now() - startNanos > ROUND_NANOS) {
        sync(open, reader.stampNanos);
        return true;
      }
    }
    if (roundEnd <= end) {
      backlog.addGap(backlog.spool.takeFinalDrops(), TOO_SLOW);
      writeNotes(open, startNanos, Math.max(latestEpochNanos, reader.epochNanos));
    }
    sync(open, startNanos);
    return false;
  }

  /**
   * Returns false at the end. A round comes too seldom for the JIT to compile a loop of its own.
   */
  private boolean writeSome(Disk open, long roundEnd) throws IOException {
    for (int i = 0; i < BATCHES_AT_ONCE; i++) {
      if (!reader.findBatch(Math.min(roundEnd, end))) {
        return false;
      }
      writeBatch(open);
    }
    return true;
  }

  private void writeBatch(Disk open) throws IOException {
    backlog.addGap(reader.takeDrops(), TOO_SLOW);
    writeNotes(open, reader.stampNanos, reader.epochNanos);
    while (reader.nextDatagram()) {
      givenToDisk++;
      open.write(
          reader.epochNanos,
          reader.source,
          reader.destination,
          reader.data,
          reader.offset,
          reader.length);
    }
  }

  /** Writes the bookmarks up to this moment, and then the mark of a gap that ends here. */
  private void writeNotes(Disk open, long stampNanos, long epochNanos) throws IOException {
    for (DiskBacklog.Mark mark; (mark = backlog.takeMark(stampNanos)) != null; ) {
      unsyncedMarks.add(mark);
      open.mark(mark.epochNanos(), mark.text());
    }
    DiskBacklog.Gap gap = backlog.takeGap();
    if (gap != null) {
      unsyncedGaps.add(gap);
      open.lost(epochNanos, gap.datagrams(), gap.why());
    }
  }

  private void sync(Disk open, long untilNanos) throws IOException {
    if (givenToDisk > savedByDisk || !unsyncedMarks.isEmpty() || !unsyncedGaps.isEmpty()) {
      open.sync();
    }
    countSaved(open);
    backlog.bookmarksSaved.addAndGet(unsyncedMarks.size());
    unsyncedMarks.forEach(mark -> mark.saved().complete(true));
    unsyncedMarks.clear();
    unsyncedGaps.clear();
    savedUntilNanos = untilNanos;
  }

  private void countSaved(Disk open) {
    backlog.saved.addAndGet(open.datagramsSaved() - savedByDisk);
    savedByDisk = open.datagramsSaved();
  }

  /**
   * Datagrams that may or may not have reached the disk are counted as lost and not written again,
   * since a replay would then fire a shot twice.
   */
  private void fail(String why) {
    failure = why;
    space = new Disk.Space(space.usedBytes(), 0);
    closeDisk();
    unsyncedGaps.forEach(gap -> backlog.addGap(gap.datagrams(), gap.why()));
    unsyncedGaps.clear();
    backlog.putBack(unsyncedMarks);
    unsyncedMarks.clear();
    lose(givenToDisk - savedByDisk, why);
    givenToDisk = savedByDisk = 0;
    discard(Math.min(backlog.spool.end(), end), now() - LONGEST_WAIT_NANOS, why);
  }

  private void closeDisk() {
    if (disk != null) {
      IOUtils.closeQuietly(disk);
      countSaved(disk);
      disk = null;
    }
  }

  /** Gives up the datagrams that lie before this place, and were heard by this time. */
  private void discard(long until, long untilStampNanos, String why) {
    long datagrams = 0;
    while (reader.findBatch(until) && reader.stampNanos - untilStampNanos <= 0) {
      backlog.addGap(reader.takeDrops(), why);
      while (reader.nextDatagram()) {
        datagrams++;
      }
    }
    lose(datagrams, why);
  }

  private void lose(long datagrams, String why) {
    backlog.lost.addAndGet(datagrams);
    backlog.addGap(datagrams, why);
  }
}
