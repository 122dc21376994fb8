package dev.reckoner.sim.predict.network;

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
    public Network build(Agenda agenda, int stations, SplittableRandom random) {
      return new CsmaCd(this, agenda, stations, random);
    }
  }

  public static final int SLOT_BITS = 512;

  private static final int JAM_BITS = 32;
  private static final int GAP_BITS = 96;
  private static final int ATTEMPT_LIMIT = 16;
  private static final int BACKOFF_LIMIT = 10;

  private final Settings settings;
  private final Agenda agenda;
  private final SplittableRandom random;
  private final long propagationNanos;
  private final long slotNanos;
  private final long jamNanos;
  private final long gapNanos;
  private final Station[] stations;
  private final NetworkUsage usage = new NetworkUsage();

  /** Those that began before the first one's signal reached them, in order. */
  private final List<Station> contending = new ArrayList<>();

  /** Those that heard a carrier, and will all begin together when it has gone. */
  private final List<Station> deferring = new ArrayList<>();

  private final Runnable resolve = this::resolve;
  private final Runnable release = this::release;
  private long clearAtNanos;

  private CsmaCd(Settings settings, Agenda agenda, int stationCount, SplittableRandom random) {
    this.settings = settings;
    this.agenda = agenda;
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
  public NetworkUsage usage() {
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
      long endNanos = Math.max(first.startNanos + durationNanos, agenda.nowNanos());
      usage.usefulNanos += durationNanos;
      clearAtNanos = endNanos + propagationNanos + gapNanos;
      agenda.at(endNanos, first.finish);
    } else {
      // The first hears the second, and all the others hear the first.
      long lastJamEndNanos = contending.get(1).startNanos + propagationNanos + jamNanos;
      usage.collisions++;
      usage.arbitrationNanos += lastJamEndNanos + propagationNanos - first.startNanos;
      clearAtNanos = lastJamEndNanos + propagationNanos + gapNanos;
      for (int i = 0; i < contending.size(); i++) {
        contending.get(i).backOff(i == 0 ? lastJamEndNanos : agenda.nowNanos() + jamNanos);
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
      if (agenda.nowNanos() >= clearAtNanos) {
        begin();
        return;
      }
      if (deferring.isEmpty()) {
        agenda.at(clearAtNanos, release);
      }
      deferring.add(this);
    }

    void begin() {
      startNanos = agenda.nowNanos();
      if (contending.isEmpty()) {
        // Never at this same instant, so that all who begin in it collide.
        agenda.at(startNanos + Math.max(propagationNanos, 1), resolve);
      }
      contending.add(this);
    }

    void backOff(long jamEndNanos) {
      if (++collisions == ATTEMPT_LIMIT) {
        agenda.at(jamEndNanos, () -> usage.lose(next(), true));
      } else {
        agenda.at(
            jamEndNanos + slotNanos * random.nextInt(1 << Math.min(collisions, BACKOFF_LIMIT)),
            attempt);
      }
    }

    void finish() {
      if (queue.size() > 1 && deferring.isEmpty()) {
        // A station need not wait for its own signal to reach the far end.
        clearAtNanos = agenda.nowNanos() + gapNanos;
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
