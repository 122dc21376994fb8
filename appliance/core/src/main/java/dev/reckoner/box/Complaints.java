package dev.reckoner.box;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Mistake;
import dev.reckoner.math.Nanos;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Logs bad input, at about one line a second in all. */
public final class Complaints {
  private final Consumer<String> log;
  private long nextLineNanos;
  private long unlogged;

  Complaints(Consumer<String> log) {
    this.log = log;
  }

  void malformed(Defect defect, @Nullable Mistake mistake, long source, long nowNanos) {
    if (isDue(nowNanos)) {
      say("bad PDU from " + Endpoint.format(source) + ": " + defect.explainedBy(mistake));
    }
  }

  /** Logs the line, unless another was logged in the last second. */
  public void complain(String line, long nowNanos) {
    if (isDue(nowNanos)) {
      say(line);
    }
  }

  private boolean isDue(long nowNanos) {
    if (nowNanos < nextLineNanos) {
      unlogged++;
      return false;
    }
    nextLineNanos = nowNanos + Nanos.SECOND;
    return true;
  }

  private void say(String line) {
    log.accept(
        unlogged == 0 ? line : line + " (and " + unlogged + " more faults since the last line)");
    unlogged = 0;
  }
}
