package dev.reckoner.net;

import dev.reckoner.math.Nanos;
import dev.reckoner.transport.EventLoops;
import io.netty.channel.EventLoop;
import io.netty.channel.ManualIoEventLoop;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/** The one thread that owns the world: it turns Netty's event loop, and runs what is due. */
public final class BoxLoop implements AutoCloseable {
  private static final long STOP_WITHIN_MILLIS = 1000;
  private static final long TURN_MILLIS = 20;

  private volatile long startNanos;
  private final Thread thread = new Thread(this::run, "box");
  private final ManualIoEventLoop events = EventLoops.newLoop(thread);
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final LongUnaryOperator duty;
  private volatile boolean running = true;
  private Runnable catchUp = () -> {};
  private Runnable afterLastTurn = () -> {};

  /** The last time that the box was given. */
  private long givenNanos;

  /** {@code duty} is given the time after each turn, and returns when it must next be called. */
  public BoxLoop(LongUnaryOperator duty) {
    this.duty = duty;
  }

  public void start() {
    startNanos = System.nanoTime();
    thread.start();
  }

  /** The box's time: since it started, and unaffected by the wall clock. */
  public long nowNanos() {
    return System.nanoTime() - startNanos;
  }

  /** Sets what gives the box the datagrams that arrived while it was not listening. */
  void catchUpBy(Runnable reading) {
    catchUp = reading;
  }

  /** Sets what the thread does last, once every socket is closed. */
  void afterLastTurn(Runnable release) {
    afterLastTurn = release;
  }

  /** The time to give the box, once it has had all that came before. Box thread only. */
  long caughtUpNanos() {
    catchUp.run();
    return boxNanosNear(Nanos.NEVER);
  }

  /**
   * The time to give the box for something that happened then. The box's time never goes back, and
   * a step of the wall clock must not take it into the future.
   */
  long boxNanosNear(long nanos) {
    givenNanos = Math.max(givenNanos, Math.min(nanos, nowNanos()));
    return givenNanos;
  }

  EventLoop events() {
    return events;
  }

  /** Runs a task on the box's thread. The task must be brief, and must not block. */
  public <T> CompletableFuture<T> call(Supplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(() -> runCaughtUp(task), events);
    } catch (RejectedExecutionException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /** Completes once the loop has looked at its sockets again. */
  CompletableFuture<Void> afterNextTurn() {
    return CompletableFuture.runAsync(
        () -> {},
        task -> {
          var unused = events.schedule(task, TURN_MILLIS, TimeUnit.MILLISECONDS);
        });
  }

  private <T> T runCaughtUp(Supplier<T> task) {
    try {
      catchUp.run();
    } catch (RuntimeException | Error fault) {
      fail(fault);
      throw fault;
    }
    try {
      return task.get();
    } finally {
      boxNanosNear(Nanos.NEVER);
    }
  }

  /** Completes when the thread ends; exceptionally, if a fault ended it. */
  public CompletableFuture<Void> ended() {
    return ended;
  }

  /** Ends the box over a broken invariant, rather than run on with a wrong world. */
  void fail(Throwable fault) {
    ended.completeExceptionally(fault);
    running = false;
  }

  private void run() {
    try {
      while (running) {
        long waitNanos = duty.applyAsLong(caughtUpNanos()) - nowNanos();
        if (waitNanos > 0) {
          events.run(waitNanos);
        } else {
          events.runNow();
        }
      }
    } catch (RuntimeException | Error fault) {
      fail(fault);
    } finally {
      EventLoops.close(events);
      afterLastTurn.run();
      ended.complete(null);
    }
  }

  @Override
  public void close() {
    running = false;
    events.wakeup();
    try {
      thread.join(STOP_WITHIN_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
