package dev.reckoner.sim.exercise;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.jna.Platform;
import dev.reckoner.input.BadInputException;
import dev.reckoner.inspect.CaptureOptions;
import dev.reckoner.net.Threads;
import dev.reckoner.sim.replay.Outline;
import dev.reckoner.sim.replay.SpanOptions;
import java.io.IOError;
import java.io.IOException;
import java.time.ZoneId;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/**
 * A replay's progress bar and keys, while it is in the foreground of a terminal. It has a thread of
 * its own, so a terminal that does not take output never delays a datagram.
 */
final class ReplayConsole implements AutoCloseable {
  private static final long POLL_MILLIS = 40;
  private static final long CLOSE_WAIT_MILLIS = 2000;
  private static final int USUAL_COLUMNS = 80;
  private static final String CLEAR_REST = "\033[K";

  private final ReplayRun run;
  private final CaptureOptions capture;
  private final Thread thread = Threads.daemons("console").newThread(this::serve);
  private final CountDownLatch closed = new CountDownLatch(1);
  private final AtomicBoolean asking = new AtomicBoolean();
  private final AtomicBoolean resized = new AtomicBoolean();
  private final AtomicBoolean suspending = new AtomicBoolean();
  private volatile Outline outline = Outline.UNKNOWN;
  private volatile @Nullable ProgressLine progress;
  private ReplayKeys keys = new ReplayKeys(Outline.UNKNOWN.bookmarks(), false);

  ReplayConsole(ReplayRun run, CaptureOptions capture) {
    this.run = run;
    this.capture = capture;
  }

  /** Does nothing unless standard input and output are a terminal. */
  @SuppressWarnings("SystemConsoleNull") // It only spares scripts the loading of JobControl.
  void start() {
    if (System.console() == null || Platform.isWindows() || "dumb".equals(System.getenv("TERM"))) {
      return;
    }
    if (SpanOptions.isRereadable(capture)) {
      outline = Outline.glance(capture.open());
      keys = new ReplayKeys(outline.bookmarks(), true);
    }
    thread.start();
  }

  private void serve() {
    boolean surveyed = !SpanOptions.isRereadable(capture);
    try {
      do {
        if (JobControl.isInForeground()) {
          if (!surveyed) {
            surveyed = true;
            Threads.daemons("survey").newThread(this::survey).start();
          }
          attend();
        }
      } while (isOpenAfterAPause());
    } catch (IOException | IOError | IllegalStateException e) {
      // The terminal has gone, or JLine has restored it at Ctrl-C. The replay ends by its signal.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void survey() {
    try {
      outline = Outline.survey(capture.open());
    } catch (BadInputException e) {
      // The bar stays without an end, and the replay names the damage when it gets there.
    }
  }

  private boolean isOpenAfterAPause() throws InterruptedException {
    return !closed.await(POLL_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Holds the terminal until the replay ends or is suspended. */
  private void attend() throws IOException, InterruptedException {
    Object usualSuspend = Signals.register("TSTP", () -> suspending.set(true));
    Object usualResize = Signals.register("WINCH", () -> resized.set(true));
    // JLine would otherwise take SIGINT from the JVM, and Ctrl-C would deactivate nothing.
    try (Terminal terminal =
        TerminalBuilder.builder()
            .system(true)
            .provider("exec")
            .nativeSignals(false)
            .dumb(true)
            .build()) {
      terminal.enterRawMode();
      show(ReplayKeys.HELP + "\n");
      int columns = columns(terminal);
      String shown = "";
      while (!suspending.get() && isOpenAfterAPause()) {
        columns = resized.getAndSet(false) ? columns(terminal) : columns;
        readKeys();
        String line = line(columns);
        if (!line.equals(shown)) {
          show(line);
          shown = line;
        }
      }
      show("");
    } finally {
      Signals.unregister("TSTP", usualSuspend);
      Signals.unregister("WINCH", usualResize);
    }
    if (suspending.getAndSet(false)) {
      suspend();
    }
  }

  /** The last column stays empty, since some terminals wrap on it. */
  private static int columns(Terminal terminal) {
    int width = terminal.getWidth();
    return (width > 0 ? width : USUAL_COLUMNS) - 1;
  }

  /**
   * JLine's reader would leave a thread in a read, which stops a job that goes to the background.
   */
  private void readKeys() throws IOException {
    String typed = new String(System.in.readNBytes(System.in.available()), US_ASCII);
    for (String key : ReplayKeys.split(typed)) {
      run.ask(replay -> keys.press(key, replay));
    }
  }

  private String line(int columns) {
    if (!asking.getAndSet(true)) {
      boolean asked =
          run.ask(
              replay -> {
                progress =
                    new ProgressLine(replay.positionNanos(), replay.speed(), replay.isPaused());
                asking.set(false);
              });
      if (!asked) {
        asking.set(false);
      }
    }
    ProgressLine latest = progress;
    return latest == null ? "" : latest.text(outline, ZoneId.systemDefault(), columns);
  }

  private static void show(String line) {
    System.out.print("\r" + line + CLEAR_REST);
    System.out.flush();
  }

  /** The replay pauses meanwhile, or it would afterwards send all that it had missed in a burst. */
  private void suspend() throws InterruptedException {
    ProgressLine before = progress;
    run.ask(replay -> replay.setPaused(true));
    if (isOpenAfterAPause()) {
      JobControl.suspend();
    }
    run.ask(replay -> replay.setPaused(before != null && before.paused()));
  }

  /** Wipes the bar, and restores the terminal. */
  @Override
  public void close() {
    closed.countDown();
    try {
      thread.join(CLOSE_WAIT_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
