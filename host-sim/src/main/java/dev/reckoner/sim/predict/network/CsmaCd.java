package dev.reckoner.sim.predict.network;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Shared Ethernet as in IEEE 802.3: carrier sense, collisions, jam, binary exponential backoff and
 * give-up. Each station acts only on the signals that have reached it.
 */
public final class CsmaCd implements Network {
  /** Where the stations are. */
  public enum Layout {
    /** At random places along one cable, whose ends are the propagation time apart. */
    BUS,
    /** Every pair is the propagation time apart, as on a hub with equal cables. */
    STAR
  }

  /** The propagation time must be at most half a slot, or collisions could pass unseen. */
  public record Settings(
      double bandwidthMbps, Layout layout, long propagationNanos, int queuePackets)
      implements Spec {
    @Override
    public Network build(Agenda agenda, int stations, SplittableRandom random) {
      return new CsmaCd(this, agenda, stations, random);
    }
  }

  public static final int SLOT_BITS = 512;
  private static final int PREAMBLE_BITS = 64;
  private static final int JAM_BITS = 32;
  private static final int GAP_BITS = 96;
  private static final int ATTEMPT_LIMIT = 16;
  private static final int BACKOFF_LIMIT = 10;
  private static final long NOT_DUE = -1;

  private final Settings settings;
  private final Agenda agenda;
  private final SplittableRandom random;
  private final long slotNanos;
  private final long preambleNanos;
  private final long jamNanos;
  private final long gapNanos;
  private final Station[] stations;
  private final NetworkUsage usage = new NetworkUsage();

  /** Those that some station may still hear, or wait out the gap after. */
  private final List<Signal> signals = new ArrayList<>();

  /** Those that have a packet, and wait for the cable to fall quiet. */
  private final List<Station> deferring = new ArrayList<>();

  /** When the last of the collisions so far has died away. */
  private long collidedUntilNanos;

  private CsmaCd(Settings settings, Agenda agenda, int stationCount, SplittableRandom random) {
    this.settings = settings;
    this.agenda = agenda;
    this.random = random;
    slotNanos = nanos(SLOT_BITS);
    preambleNanos = nanos(PREAMBLE_BITS);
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

  private long nanosBetween(Station one, Station other) {
    if (settings.layout() == Layout.BUS) {
      return Math.abs(one.placeNanos - other.placeNanos);
    }
    return one.equals(other) ? 0 : settings.propagationNanos();
  }

  /** What one station has put on the cable, from start to end by its own clock. */
  private final class Signal implements Runnable {
    final Station from;
    final long startNanos = agenda.nowNanos();
    long endNanos;
    boolean collided;
    private boolean ended;

    Signal(Station from, int bits) {
      this.from = from;
      endNanos = startNanos + preambleNanos + Math.max(nanos(bits), slotNanos);
    }

    /** Its sender will hear another signal then. Returns whether that ends this one sooner. */
    boolean collideAt(long heardNanos) {
      collided = true;
      long jamEndNanos = Math.max(heardNanos, startNanos + preambleNanos) + jamNanos;
      boolean sooner = jamEndNanos < endNanos;
      endNanos = Math.min(endNanos, jamEndNanos);
      return sooner;
    }

    /** Runs at each time that has been its end, the true one first. */
    @Override
    public void run() {
      if (ended) {
        return;
      }
      ended = true;
      if (collided) {
        countCollision();
        from.backOff();
      } else {
        usage.usefulNanos += nanos(from.queue.element().bits());
        from.next().delivered();
      }
    }

    /** A collision lasts until its last signal has reached the farthest station. */
    private void countCollision() {
      long propagationNanos = settings.propagationNanos();
      long goneNanos =
          endNanos
              + (settings.layout() == Layout.BUS
                  ? Math.max(from.placeNanos, propagationNanos - from.placeNanos)
                  : propagationNanos);
      usage.collisions += startNanos > collidedUntilNanos ? 1 : 0;
      usage.arbitrationNanos += Math.max(0, goneNanos - Math.max(startNanos, collidedUntilNanos));
      collidedUntilNanos = Math.max(collidedUntilNanos, goneNanos);
    }
  }

  private final class Station {
    final ArrayDeque<Packet> queue = new ArrayDeque<>(2);

    /** How long a signal takes to come from one end of a bus. */
    final long placeNanos = random.nextLong(settings.propagationNanos() + 1);

    private final Runnable attempt = this::attempt;
    private final Runnable wake = this::wake;
    private long wakeNanos = NOT_DUE;
    private int collisions;

    void attempt() {
      long quietNanos = quietNanos();
      if (quietNanos == agenda.nowNanos()) {
        begin();
      } else {
        deferring.add(this);
        wakeAt(quietNanos);
      }
    }

    /** The first time from now at which a gap has passed here, as far as can yet be told. */
    private long quietNanos() {
      long quietNanos = agenda.nowNanos();
      for (long before = NOT_DUE; before != quietNanos; ) {
        before = quietNanos;
        for (int i = 0; i < signals.size(); i++) {
          Signal signal = signals.get(i);
          long wayNanos = nanosBetween(this, signal.from);
          // One that arrives just as this station begins is too late to stop it.
          if (signal.startNanos + wayNanos < quietNanos) {
            quietNanos = Math.max(quietNanos, signal.endNanos + wayNanos + gapNanos);
          }
        }
      }
      return quietNanos;
    }

    private void wakeAt(long nanos) {
      wakeNanos = nanos;
      agenda.at(nanos, wake);
    }

    private void wake() {
      if (wakeNanos == agenda.nowNanos()) {
        wakeNanos = NOT_DUE;
        deferring.remove(this);
        attempt();
      }
    }

    private void begin() {
      long nowNanos = agenda.nowNanos();
      Signal own = new Signal(this, queue.element().bits());
      boolean anyCut = false;
      for (int i = signals.size() - 1; i >= 0; i--) {
        Signal other = signals.get(i);
        long wayNanos = nanosBetween(this, other.from);
        if (other.startNanos + wayNanos >= nowNanos) {
          own.collideAt(other.startNanos + wayNanos);
          if (other.collideAt(nowNanos + wayNanos)) {
            agenda.at(other.endNanos, other);
            anyCut = true;
          }
        } else if (other.endNanos + settings.propagationNanos() + gapNanos < nowNanos) {
          signals.remove(i);
        }
      }
      signals.add(own);
      agenda.at(own.endNanos, own);
      for (int i = 0; anyCut && i < deferring.size(); i++) {
        deferring.get(i).wakeSooner();
      }
    }

    private void wakeSooner() {
      long quietNanos = quietNanos();
      if (quietNanos < wakeNanos) {
        wakeAt(quietNanos);
      }
    }

    void backOff() {
      if (++collisions == ATTEMPT_LIMIT) {
        usage.lose(next(), true);
      } else {
        agenda.at(
            agenda.nowNanos()
                + slotNanos * random.nextInt(1 << Math.min(collisions, BACKOFF_LIMIT)),
            attempt);
      }
    }

    /** Moves on to the following packet, and returns the one that is done with. */
    Packet next() {
      Packet done = queue.remove();
      collisions = 0;
      if (!queue.isEmpty()) {
        attempt();
      }
      return done;
    }
  }
}
