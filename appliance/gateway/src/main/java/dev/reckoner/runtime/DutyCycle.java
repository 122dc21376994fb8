package dev.reckoner.runtime;

import dev.reckoner.box.Box;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.net.BoxLoop;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * What the box's thread does each time that it has read its sockets: the frames and sends that are
 * due.
 */
final class DutyCycle {
  final FrameTimes frameTimes = new FrameTimes();

  private final WiredBox wired;
  private final Box box;
  private final BoxLoop loop;
  private final ReadingShare readingShare = new ReadingShare();
  private volatile Runnable onFrame = () -> {};
  private volatile long framesRun;
  private long nextSecondNanos;

  DutyCycle(WiredBox wired, BoxLoop loop) {
    this.wired = wired;
    this.loop = loop;
    box = wired.box;
  }

  /** Does all that is due, and returns the time at which more will be. */
  long turn(long nowNanos) {
    if (readingShare.readsOn(wired.sockets.takeBehind(), nowNanos)) {
      return nowNanos;
    }
    long frameDueNanos = box.nextFrameNanos();
    boolean isFrame = nowNanos >= frameDueNanos;
    if (isFrame) {
      onFrame.run();
    }
    if (nowNanos >= nextSecondNanos) {
      startSecond(nowNanos);
    }
    wired.memory.check(nowNanos);
    long dueNanos = box.advance(nowNanos);
    long tookNanos = loop.nowNanos() - nowNanos;
    readingShare.worked(nowNanos, tookNanos);
    if (isFrame) {
      frameTimes.record(nowNanos - frameDueNanos, tookNanos);
      framesRun = box.counters().get(CoreFigure.FRAMES);
    }
    return Math.min(dueNanos, wired.sockets.resume(nowNanos));
  }

  private void startSecond(long nowNanos) {
    nextSecondNanos = (nowNanos / Nanos.SECOND + 1) * Nanos.SECOND;
    long utcNanos = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
    box.world().setUtcOffsetNanos(utcNanos - loop.nowNanos());
    frameTimes.endSecond(nowNanos);
    wired.resumeSuspendedHosts(nowNanos);
  }

  long framesRun() {
    return framesRun;
  }

  void onFrame(Runnable listener) {
    onFrame = listener;
  }
}
