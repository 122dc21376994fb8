package dev.reckoner.sim.network;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Shared Ethernet as in IEEE 802.3: carrier sense, collisions, jam, binary exponential backoff and
 * give-up. Every station is the same propagation time from every other.
 */
public final class CsmaCd implements Network {
  /** The propagation time must be at most half a slot, or collisions could pass unseen. */
  public record Settings(double bandwidthMbps, long propagationNanos, int queuePackets)
      implements Spec {
    @Override
    public Network build(Events events, int stations, SplittableRandom random) {
      return new CsmaCd(this, events, stations, random);
    }
  }

  public static final int SLOT_BITS = 512;

  private static final int JAM_BITS = 32;
  private static final int GAP_BITS = 96;
  private static final int ATTEMPT_LIMIT = 16;
  private static final int BACKOFF_LIMIT = 10;

  private final Settings settings;
  private final Events events;
  private final SplittableRandom random;
  private final long propagationNanos;
  private final long slotNanos;
  private final long jamNanos;
  private final long gapNanos;
  private final Station[] stations;
  private final Usage usage = new Usage();

  /** Those that began before the first one's signal reached them, in order. */
  private final List<Station> contending = new ArrayList<>();

  /** Those that heard a carrier, and will all begin together when it has gone. */
  private final List<Station> deferring = new ArrayList<>();

  private final Runnable resolve = this::resolve;
  private final Runnable release = this::release;
  private long clearAtNanos;

  private CsmaCd(Settings settings, Events events, int stationCount, SplittableRandom random) {
    this.settings = settings;
    this.events = events;
    this.random = random;
    propagationNanos = settings.propagationNanos();
    slotNanos = nanos(SLOT_BITS);
    jamNanos = nanos(JAM_BITS);
    gapNanos = nanos(GAP_BITS);
    stations = Stream.generate(Station::new).limit(stationCount).toArray(Station[]::new);
  }

  private long nanos(int bits) {
    return Network.transmitNanos(bits, settings.bandwidthMbps());
  }

  @Override
  public Usage usage() {
    return usage;
  }

  @Override
  public void send(int number, Packet packet) {
    Station station = stations[number];
    if (station.queue.size() == settings.queuePackets()) {
      usage.lose(packet, true);
      return;
    }
    station.queue.add(packet);
    if (station.queue.size() == 1) {
      station.attempt();
    }
  }

  /** The first signal has now reached everybody, so nobody else will begin. */
  private void resolve() {
    Station first = contending.get(0);
    if (contending.size() == 1) {
      long durationNanos = nanos(first.queue.element().bits());
      long endNanos = Math.max(first.startNanos + durationNanos, events.nowNanos());
      usage.usefulNanos += durationNanos;
      clearAtNanos = endNanos + propagationNanos + gapNanos;
      events.at(endNanos, first.finish);
    } else {
      // The first hears the second, and all the others hear the first.
      long lastJamEndNanos = contending.get(1).startNanos + propagationNanos + jamNanos;
      usage.collisions++;
      usage.arbitrationNanos += lastJamEndNanos + propagationNanos - first.startNanos;
      clearAtNanos = lastJamEndNanos + propagationNanos + gapNanos;
      for (int i = 0; i < contending.size(); i++) {
        contending.get(i).backOff(i == 0 ? lastJamEndNanos : events.nowNanos() + jamNanos);
      }
    }
    contending.clear();
  }

  private void release() {
    deferring.forEach(Station::begin);
    deferring.clear();
  }

  private final class Station {
    final ArrayDeque<Packet> queue = new ArrayDeque<>(2);
    final Runnable attempt = this::attempt;
    final Runnable finish = this::finish;
    long startNanos;
    int collisions;

    void attempt() {
      if (events.nowNanos() >= clearAtNanos) {
        begin();
        return;
      }
      if (deferring.isEmpty()) {
        events.at(clearAtNanos, release);
      }
      deferring.add(this);
    }

    void begin() {
      startNanos = events.nowNanos();
      if (contending.isEmpty()) {
        // Never at this same instant, so that all who begin in it collide.
        events.at(startNanos + Math.max(propagationNanos, 1), resolve);
      }
      contending.add(this);
    }

    void backOff(long jamEndNanos) {
      if (++collisions == ATTEMPT_LIMIT) {
        events.at(jamEndNanos, () -> usage.lose(next(), true));
      } else {
        events.at(
            jamEndNanos + slotNanos * random.nextInt(1 << Math.min(collisions, BACKOFF_LIMIT)),
            attempt);
      }
    }

    void finish() {
      if (queue.size() > 1 && deferring.isEmpty()) {
        // A station need not wait for its own signal to reach the far end.
        clearAtNanos = events.nowNanos() + gapNanos;
      }
      next().delivered();
    }

    /** Moves on to the following packet, and returns the one that is done with. */
    private Packet next() {
      Packet done = queue.remove();
      collisions = 0;
      if (!queue.isEmpty()) {
        attempt();
      }
      return done;
    }
  }
}
