package dev.reckoner.cli;

import dev.reckoner.input.BadInputException;
import dev.reckoner.report.Glance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.Display;
import org.jline.utils.InfoCmp.Capability;
import org.jline.utils.NonBlockingReader;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/** Keeps {@code top} up to date on a terminal, and leaves the terminal as it found it. */
final class LiveScreen {
  private static final long KEY_WAIT_MILLIS = 50;

  private final Terminal terminal;
  private final Display display;
  private volatile boolean stopped;
  private volatile boolean resized = true;
  private Size size = new Size();
  private Glance glance;

  /** Why the box has not answered since {@link #glance}; empty while it answers. */
  private String silence = "";

  private LiveScreen(Terminal terminal, Glance first) {
    this.terminal = terminal;
    display = new Display(terminal, true);
    glance = first;
  }

  /** Runs until the user leaves. Returns false at once if there is no terminal to draw on. */
  static boolean show(Glance first, @Nullable Path socket, long intervalNanos) throws IOException {
    try (Terminal terminal =
        TerminalBuilder.builder()
            .provider(TerminalBuilder.PROP_PROVIDER_EXEC)
            .systemOutput(TerminalBuilder.SystemOutput.SysOut)
            .system(true)
            .dumb(true)
            .build()) {
      if (terminal.getStringCapability(Capability.cursor_address) == null) {
        return false;
      }
      new LiveScreen(terminal, first).takeOver(socket, intervalNanos);
      return true;
    }
  }

  private void takeOver(@Nullable Path socket, long intervalNanos) throws IOException {
    terminal.handle(Terminal.Signal.INT, signal -> stopped = true);
    terminal.handle(Terminal.Signal.QUIT, signal -> stopped = true);
    Signals.register("TERM", () -> stopped = true);
    // Suspended, it would leave the shell a terminal that does not echo.
    terminal.handle(Terminal.Signal.TSTP, signal -> {});
    terminal.handle(Terminal.Signal.WINCH, signal -> resized = true);
    terminal.enterRawMode();
    terminal.puts(Capability.enter_ca_mode);
    terminal.puts(Capability.cursor_invisible);
    try {
      run(socket, intervalNanos);
    } finally {
      terminal.puts(Capability.cursor_normal);
      terminal.puts(Capability.exit_ca_mode);
      terminal.flush();
    }
  }

  /** The box is asked on another thread, so that keys work while it hangs. */
  private void run(@Nullable Path socket, long intervalNanos) throws IOException {
    Executor later = CompletableFuture.delayedExecutor(intervalNanos, TimeUnit.NANOSECONDS);
    CompletableFuture<Glance> next = CompletableFuture.supplyAsync(() -> Glance.ask(socket), later);
    while (!stopped) {
      if (next.isDone()) {
        take(next);
        next = CompletableFuture.supplyAsync(() -> Glance.ask(socket), later);
        draw();
      } else if (resized) {
        draw();
      }
      int key = terminal.reader().read(KEY_WAIT_MILLIS);
      if (key == 'q' || key == 'Q' || key == NonBlockingReader.EOF) {
        return;
      }
    }
  }

  private void take(CompletableFuture<Glance> answer) {
    try {
      glance = answer.join();
      silence = "";
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof BadInputException failure)) {
        throw e;
      }
      silence = String.valueOf(failure.getMessage());
    }
  }

  private void draw() {
    if (resized) {
      resized = false;
      size = terminal.getSize();
      // A serial console does not know its size.
      if (size.getColumns() == 0 || size.getRows() == 0) {
        size = new Size(Glance.USUAL_COLUMNS, Glance.USUAL_LINES);
      }
      display.clear();
      display.resize(size.getRows(), size.getColumns());
    }
    // Writing in the last column makes some terminals wrap.
    int columns = size.getColumns() - 1;
    List<String> lines =
        silence.isEmpty()
            ? glance.topScreen(columns, size.getRows())
            : Glance.waitingScreen(silence, columns, size.getRows());
    display.update(lines.stream().map(AttributedString::new).collect(Collectors.toList()), -1);
    terminal.flush();
  }
}
