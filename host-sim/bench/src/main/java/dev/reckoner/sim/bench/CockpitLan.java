package dev.reckoner.sim.bench;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.runtime.Load;
import dev.reckoner.sim.traffic.ArrayStream;
import dev.reckoner.sim.traffic.BattleSettings;
import dev.reckoner.sim.traffic.Mix;
import dev.reckoner.sim.traffic.Traffic;
import dev.reckoner.sim.traffic.TrafficSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The LAN of the cockpit benchmark: an even load of states from site 1, and a few trucks of site 2
 * that carry the radios and send the data and the Detonations.
 */
final class CockpitLan implements DatagramStream {
  static final int SITE = 2;
  static final long OWNSHIP = EntityKey.of(0, SITE, 1, 1);

  private static final int TRUCKS = 100;

  /** From just after the settling time, this many Detonations at once, again and again. */
  record Shots(int rounds, double everyS) {}

  /** Those that have more, each at its next datagram. */
  private final List<DatagramStream> streams = new ArrayList<>();

  private DatagramStream current;
  private boolean started;

  CockpitLan(int entities, BattleSettings battle, Shots shots, double seconds) {
    current = new Load(entities, ProcessBench.STATES_PER_SECOND, seconds, Algorithms.RVW.numbers());
    TrafficSettings trucks =
        TrafficSettings.of(TRUCKS, 1, seconds)
            .withMix(Mix.parse("truck"))
            .withIdentity(1, 7, SITE)
            .withBattle(battle);
    Stream.of(current, new Traffic(trucks), new Detonations(shots, seconds))
        .filter(DatagramStream::next)
        .forEach(streams::add);
  }

  @Override
  public boolean next() {
    if (started && !current.next()) {
      streams.remove(current);
    }
    started = true;
    for (int i = 0; i < streams.size(); i++) {
      if (i == 0 || streams.get(i).timeNanos() < current.timeNanos()) {
        current = streams.get(i);
      }
    }
    return !streams.isEmpty();
  }

  /** Whether the datagram is one of the load's states. */
  boolean isLoad() {
    return current instanceof Load;
  }

  @Override
  public long timeNanos() {
    return current.timeNanos();
  }

  @Override
  public byte[] data() {
    return current.data();
  }

  @Override
  public int offset() {
    return current.offset();
  }

  @Override
  public int length() {
    return current.length();
  }

  @Override
  public long source() {
    return current.source();
  }

  private static final class Detonations extends ArrayStream {
    private final Shots shots;
    private final double endS;
    private int sent;

    Detonations(Shots shots, double endS) {
      this.shots = shots;
      this.endS = endS;
    }

    @Override
    public boolean next() {
      int salvo = sent / shots.rounds;
      long nanos = Nanos.ofSeconds(LiveRun.SETTLE_S + 0.5 + salvo * shots.everyS);
      byte[] pdu =
          WarfarePdu.DETONATION.create(7, EntityKey.inExercise(1, OWNSHIP), 1 + sent++ % 0xFFFF);
      Pdu.putTimestamp(pdu, 0, Timestamp.of(nanos, false));
      stepTo(pdu, nanos, Endpoint.UNKNOWN);
      return nanos < Nanos.ofSeconds(endS);
    }
  }
}
