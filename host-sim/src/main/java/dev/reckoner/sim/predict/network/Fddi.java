package dev.reckoner.sim.predict.network;

import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.model.Bounds;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A 100 Mbit timed-token ring with asynchronous traffic. A station that gets the token early may
 * send until the rotation reaches its target. The token's idle laps are calculated, not simulated.
 */
public final class Fddi implements Network {
  /** The target is the target token rotation time, TTRT. */
  public record Settings(double ringKm, long targetNanos, int queuePackets) implements Spec {
    @Override
    public Network build(Agenda agenda, int stations, SplittableRandom random) {
      return new Fddi(this, agenda, stations);
    }
  }

  private static final double BANDWIDTH_MBPS = 100;
  private static final double STATION_NANOS = 600;
  private static final double FIBRE_NANOS_PER_KM = 5085;

  /** The token stopped at this hop, for this long. */
  private record Hold(long hop, long nanos) {}

  private final Settings settings;
  private final Agenda agenda;
  private final int stations;
  private final long hopNanos;
  private final List<ArrayDeque<Packet>> queues;
  private final BitSet waiting = new BitSet();
  private final ArrayDeque<Hold> lastLapHolds = new ArrayDeque<>();
  private final NetworkUsage usage = new NetworkUsage();
  private long lastLapHeldNanos;

  /** The token last left this hop, counted from the start of the run, at this time. */
  private long leftHop;

  private long leftNanos;
  private boolean held;

  /** The next hop at which a station waits, or NEVER; and since when anyone has waited for it. */
  private long wantedHop = Nanos.NEVER;

  private long wantedSinceNanos;

  private Fddi(Settings settings, Agenda agenda, int stations) {
    this.settings = settings;
    this.agenda = agenda;
    this.stations = Math.max(stations, 1);
    hopNanos = Math.round(STATION_NANOS + settings.ringKm() * FIBRE_NANOS_PER_KM / this.stations);
    queues = Stream.generate(() -> new ArrayDeque<Packet>(2)).limit(stations).toList();
    if (lapNanos() >= settings.targetNanos()) {
      throw new BadInputException(
          "an FDDI ring of "
              + stations
              + " stations takes "
              + Bounds.plain(lapNanos() / 1e6)
              + " ms a lap, so nobody could send; raise token_rotation_ms above that");
    }
  }

  private long lapNanos() {
    return stations * hopNanos;
  }

  @Override
  public NetworkUsage usage() {
    return usage;
  }

  @Override
  public void send(int station, Packet packet) {
    if (queues.get(station).size() == settings.queuePackets()) {
      usage.lose(packet, true);
      return;
    }
    queues.get(station).add(packet);
    waiting.set(station);
    if (!held) {
      long nextHop = leftHop + (agenda.nowNanos() - leftNanos) / hopNanos + 1;
      want(nextHop + Math.floorMod(station - nextHop, stations));
    }
  }

  private void want(long hop) {
    if (hop >= wantedHop) {
      return;
    }
    if (wantedHop == Nanos.NEVER) {
      wantedSinceNanos = agenda.nowNanos();
    }
    wantedHop = hop;
    long dueNanos = leftNanos + (hop - leftHop) * hopNanos;
    agenda.at(
        dueNanos,
        () -> {
          // A nearer station may have taken the token since.
          if (wantedHop == hop && dueNanos == leftNanos + (hop - leftHop) * hopNanos) {
            capture();
          }
        });
  }

  private void capture() {
    held = true;
    leftHop = wantedHop;
    wantedHop = Nanos.NEVER;
    long nowNanos = agenda.nowNanos();
    usage.arbitrationNanos += nowNanos - wantedSinceNanos;
    while (!lastLapHolds.isEmpty() && lastLapHolds.element().hop() < leftHop - stations) {
      lastLapHeldNanos -= lastLapHolds.remove().nanos();
    }
    transmit(nowNanos, nowNanos + settings.targetNanos() - lapNanos() - lastLapHeldNanos);
  }

  private void transmit(long capturedNanos, long deadlineNanos) {
    int station = (int) (leftHop % stations);
    long nowNanos = agenda.nowNanos();
    Packet packet = nowNanos < deadlineNanos ? queues.get(station).poll() : null;
    if (packet != null) {
      long dataNanos = Network.transmitNanos(packet.bits(), BANDWIDTH_MBPS);
      usage.usefulNanos += dataNanos;
      // The average receiver is half way round.
      agenda.at(nowNanos + dataNanos + lapNanos() / 2, packet::delivered);
      agenda.at(nowNanos + dataNanos, () -> transmit(capturedNanos, deadlineNanos));
      return;
    }
    lastLapHolds.add(new Hold(leftHop, nowNanos - capturedNanos));
    lastLapHeldNanos += nowNanos - capturedNanos;
    waiting.set(station, !queues.get(station).isEmpty());
    held = false;
    leftNanos = nowNanos;
    if (!waiting.isEmpty()) {
      int later = waiting.nextSetBit(station + 1);
      want(leftHop - station + (later >= 0 ? later : stations + waiting.nextSetBit(0)));
    }
  }
}
