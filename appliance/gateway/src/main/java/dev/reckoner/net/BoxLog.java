package dev.reckoner.net;

import dev.reckoner.math.Nanos;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.tinylog.Logger;

/** Logging for the box's thread, which must never wait for a terminal or a disk. */
public final class BoxLog {
  private static final int MAX_WAITING_LINES = 64;

  /**
   * Lines past this many in ten seconds are counted instead, so that no flood fills the journal.
   */
  private static final int MAX_LINES_PER_WINDOW = 30;

  private static final long WINDOW_NANOS = 10 * Nanos.SECOND;

  private static final Executor WRITER =
      new ThreadPoolExecutor(
          0,
          1,
          10,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MAX_WAITING_LINES),
          Threads.daemons("log"),
          new ThreadPoolExecutor.DiscardPolicy());

  // Only the writer's thread uses these.
  private static long windowStartNanos = System.nanoTime();
  private static int linesInWindow;

  private static volatile boolean muted;

  private BoxLog() {}

  /** For the warm-up, whose hosts are not the user's. */
  public static void setMuted(boolean mute) {
    muted = mute;
  }

  public static void info(String line) {
    write(() -> Logger.info("{}", line));
  }

  public static void warn(String line) {
    write(() -> Logger.warn("{}", line));
  }

  private static void write(Runnable line) {
    if (muted) {
      return;
    }
    WRITER.execute(
        () -> {
          if (System.nanoTime() - windowStartNanos > WINDOW_NANOS) {
            if (linesInWindow > MAX_LINES_PER_WINDOW) {
              Logger.warn(
                  "{} lines were left out of the log", linesInWindow - MAX_LINES_PER_WINDOW);
            }
            windowStartNanos = System.nanoTime();
            linesInWindow = 0;
          }
          if (++linesInWindow <= MAX_LINES_PER_WINDOW) {
            line.run();
          }
        });
  }
}
