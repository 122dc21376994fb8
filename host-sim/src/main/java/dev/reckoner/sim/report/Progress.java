package dev.reckoner.sim.report;

import dev.reckoner.math.Nanos;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import me.tongfei.progressbar.ProgressState;
import org.jspecify.annotations.Nullable;

/** A progress bar that appears only once the work has turned out to be long. */
public final class Progress implements AutoCloseable {
  private static final long PATIENCE_NANOS = 2 * Nanos.SECOND;
  private static final int STEPS = 1000;
  private static final int COLUMNS = 78;

  private final String task;
  private final PrintWriter terminal;
  private final LongSupplier clockNanos;
  private final long startNanos;
  private @Nullable ProgressBar bar;

  public Progress(String task, PrintWriter terminal, LongSupplier clockNanos) {
    this.task = task;
    this.terminal = terminal;
    this.clockNanos = clockNanos;
    startNanos = clockNanos.getAsLong();
  }

  /** The share of the work that is done, from 0 to 1. */
  public void update(double share) {
    long elapsedNanos = clockNanos.getAsLong() - startNanos;
    if (bar == null && elapsedNanos >= PATIENCE_NANOS) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(STEPS)
              .startsFrom(0, Duration.ofNanos(elapsedNanos))
              .setEtaFunction(this::timeLeft)
              .setStyle(ProgressBarStyle.ASCII)
              .setConsumer(
                  new DelegatingProgressBarConsumer(
                      line -> terminal.append('\r').append(line).flush(), COLUMNS))
              .build();
    }
    if (bar != null) {
      bar.stepTo((long) (share * STEPS));
    }
  }

  /**
   * From the whole of the work so far; the bar's own estimate knows only the time since it showed.
   */
  private Optional<Duration> timeLeft(ProgressState state) {
    double done = state.getNormalizedProgress();
    long elapsedNanos = clockNanos.getAsLong() - startNanos;
    return done > 0
        ? Optional.of(Duration.ofNanos((long) (elapsedNanos * (1 - done) / done)))
        : Optional.empty();
  }

  /** Wipes the bar, if there is one. */
  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      terminal.append('\r').append(" ".repeat(COLUMNS)).append('\r').flush();
    }
  }
}
