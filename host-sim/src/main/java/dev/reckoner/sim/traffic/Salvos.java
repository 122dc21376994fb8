package dev.reckoner.sim.traffic;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import java.util.SplittableRandom;

/** Artillery: one platform fires all its rounds within a second, and they land within another. */
final class Salvos extends Talker {
  private static final long SPREAD_NANOS = Nanos.SECOND;
  private static final long FLIGHT_NANOS = 4 * Nanos.SECOND;

  /** From the first Fire to the last Detonation. */
  static final double LENGTH_S = Nanos.toSeconds(FLIGHT_NANOS + SPREAD_NANOS);

  private final int[] eventNumbers;
  private final long everyNanos;
  private final SplittableRandom random;
  private long startNanos;
  private int firer;
  private int aimedAt;
  private int sent;

  Salvos(int rounds, double everyS, SplittableRandom random) {
    this.random = random;
    eventNumbers = new int[rounds];
    everyNanos = Nanos.ofSeconds(everyS);
    startNanos = everyNanos;
    dueNanos = startNanos;
  }

  @Override
  void send(Battle battle) {
    int rounds = eventNumbers.length;
    if (sent == 0) {
      firer = battle.anyPlatform(random);
      aimedAt = battle.anyPlatform(random);
    }
    boolean fires = sent < rounds;
    if (fires) {
      eventNumbers[sent] = battle.application(firer).nextEventNumber();
    }
    WarfarePdu kind = fires ? WarfarePdu.FIRE : WarfarePdu.DETONATION;
    byte[] pdu =
        Weapon.SHELL.event(kind, battle.version(), battle.key(firer), eventNumbers[sent % rounds]);
    Vector place = battle.position(fires ? firer : aimedAt);
    EntityStatePdu.putLocation(pdu, kind.locationAt, place.x, place.y, place.z);
    battle.send(firer, pdu);

    if (++sent == 2 * rounds) {
      sent = 0;
      startNanos += everyNanos;
    }
    dueNanos = startNanos + sent / rounds * FLIGHT_NANOS + sent % rounds * SPREAD_NANOS / rounds;
  }
}
