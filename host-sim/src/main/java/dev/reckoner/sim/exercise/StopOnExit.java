package dev.reckoner.sim.exercise;

import dev.reckoner.sim.traffic.UdpPlayer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Makes Ctrl-C stop a player, and holds the exit until {@link #close} so that totals get out. */
public final class StopOnExit implements AutoCloseable {
  private static final long GRACE_SECONDS = 2;

  private final CountDownLatch closed = new CountDownLatch(1);

  public StopOnExit(UdpPlayer player) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stopAndWait(player), "stop-sending"));
  }

  private void stopAndWait(UdpPlayer player) {
    player.stop();
    try {
      closed.await(GRACE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
