package dev.reckoner.sim.watch.demo;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.math.Nanos;
import dev.reckoner.net.Threads;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.traffic.ArrayStream;
import dev.reckoner.sim.traffic.GroundTruth;
import dev.reckoner.sim.traffic.UdpPlayer;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One site's traffic, played on its own thread, and the truth behind it. */
final class Site {
  private final UdpPlayer player;
  private final DatagramStream stream;
  private final @Nullable GroundTruth truth;
  private final TrueState state = new TrueState();
  private volatile long startUtcNanos = Nanos.NEVER;
  private @Nullable CompletableFuture<?> playing;

  /** With no {@code truth}, the site's entities are left out of the error. */
  Site(InetSocketAddress lan, DatagramStream stream, @Nullable GroundTruth truth) {
    player = new UdpPlayer(lan);
    this.stream = stream;
    this.truth = truth;
  }

  /** Shows the listener each datagram as it leaves, on the site's thread. */
  void onSend(Consumer<DatagramStream> listener) {
    player.beforeEachSend(() -> listener.accept(stream));
  }

  /** Starts sending, unless it has started. */
  void start() {
    if (playing != null) {
      return;
    }
    // The player's clock starts once it holds its first datagram, and the truth's must too.
    DatagramStream timed =
        new ArrayStream() {
          @Override
          public boolean next() {
            boolean more = stream.next();
            if (more) {
              stepTo(stream.copy(), stream.timeNanos(), stream.source());
            }
            if (startUtcNanos == Nanos.NEVER) {
              startUtcNanos = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
            }
            return more;
          }
        };
    playing =
        CompletableFuture.runAsync(
            () -> player.play(timed), task -> Threads.daemons("site").newThread(task).start());
  }

  /** How far a host has this entity from its true place; NaN if it is not one of the site's. */
  double errorM(HostEntity entity, long utcNanos) {
    int index = truth == null ? -1 : truth.indexOf(entity.key);
    if (truth == null || index < 0 || utcNanos < startUtcNanos) {
      return Double.NaN;
    }
    truth.at(index, utcNanos - startUtcNanos, state);
    return Math.sqrt(state.position.distanceSquaredTo(entity.x, entity.y, entity.z));
  }

  /** Stops sending, and throws whatever ended it early. */
  void stop() {
    player.stop();
    if (playing != null) {
      playing.join();
    }
  }
}
