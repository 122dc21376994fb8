package dev.reckoner.sim.faults;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One sending application, on the LAN or as a host of the box, with the faults of its own. */
final class Simulator {
  static final long TICK_NANOS = 50 * Nanos.MILLISECOND;

  /** So many entities always come back, so that the sender's clock can be learnt again. */
  private static final int CORE_ENTITIES = 3;

  private static final int[] OTHER_TYPES = {
    Pdu.FIRE, Pdu.FIRE, Pdu.DETONATION, Pdu.COLLISION, Pdu.EMISSION, Pdu.IFF, Pdu.SIGNAL, 200
  };

  /**
   * The box takes up a small step of a clock in two windows of 16 states; hosts hear a few later.
   */
  private static final int STATES_TO_LEARN_CLOCK = 36;

  final long key;
  final List<Actor> actors;

  private final Dice dice;
  private final List<byte[]> pdus = new ArrayList<>();
  private final Chatter chatter;
  private final boolean bundles;
  private final boolean onLan;
  private int port = 4000;
  private long clockOffsetNanos;
  private boolean clockStuck;
  private boolean frozen;
  private long silentUntilNanos;
  private long serial;
  private int statesSinceStorm;

  Simulator(long key, int entities, boolean onLan, Dice dice) {
    this.key = key;
    this.dice = dice;
    this.onLan = onLan;
    actors =
        IntStream.rangeClosed(1, entities)
            .mapToObj(number -> new Actor(key + number, dice))
            .toList();
    chatter = new Chatter(key + 1, dice, () -> serial++);
    bundles = dice.chance(0.3);
    setClock(0);
  }

  long source() {
    return Endpoint.of(0x0A00_0000 + EntityKey.application(key), port);
  }

  boolean hasShownItsClock() {
    return statesSinceStorm >= STATES_TO_LEARN_CLOCK;
  }

  /** Half the time, the hour is about to wrap. */
  private void setClock(long nowNanos) {
    clockOffsetNanos = -nowNanos - (dice.chance(0.5) ? dice.nanos(0, 30) : dice.nanos(0, 3600));
  }

  /** The datagrams that it sends at this tick. Its events name {@code target}. */
  List<byte[]> tick(Phase phase, long target, long nowNanos) {
    pdus.clear();
    statesSinceStorm = phase == Phase.STORM ? 0 : statesSinceStorm;
    if (nowNanos >= silentUntilNanos || phase != Phase.STORM) {
      silentUntilNanos = 0;
      resume(nowNanos);
      clockStuck &= phase == Phase.STORM;
      for (Actor actor : actors) {
        act(actor, phase, nowNanos);
      }
      if (phase == Phase.STORM) {
        talk(target);
        chatter.tick(target, pdus);
        goWrong(nowNanos);
      }
    }
    int stamp = clockStuck ? 0 : Timestamp.of(nowNanos + clockOffsetNanos, false);
    pdus.forEach(pdu -> Pdu.putTimestamp(pdu, 0, stamp));
    return bundles && pdus.size() > 1 && pdus.size() < 20
        ? List.of(Wire.join(pdus.toArray(byte[][]::new)))
        : List.copyOf(pdus);
  }

  private void act(Actor actor, Phase phase, long nowNanos) {
    boolean storm = phase == Phase.STORM;
    boolean changed = false;
    if (storm
        ? dice.chance(actor.alive ? 0.005 : 0.05)
        : !actor.alive && EntityKey.number(actor.key) <= CORE_ENTITIES) {
      actor.alive = !actor.alive;
      actor.jump(dice);
      actor.resume(nowNanos);
      changed = true;
    } else if (actor.alive && phase != Phase.STEADY && dice.chance(0.06)) {
      actor.appearance ^= storm && dice.chance(0.2) ? 8 : 0;
      changed = true;
      if (!Actor.isParked(actor.key)) {
        actor.manoeuvre(dice, nowNanos);
      }
    }
    if (changed || (actor.alive && nowNanos - actor.reportedAtNanos >= Setups.HEARTBEAT_NANOS)) {
      statesSinceStorm++;
      byte[] state = actor.report(nowNanos);
      byte[] pdu = storm && !changed && dice.chance(0.3) ? Wire.update(state) : state;
      pdus.add(
          storm && Actor.version(key) == 7 && dice.chance(0.05)
              ? Wire.coupled(pdu, serial++)
              : pdu);
    }
  }

  private void talk(long target) {
    if (dice.chance(0.1)) {
      int type = dice.oneOf(OTHER_TYPES);
      byte[] pdu = other(type, target);
      pdus.add(dice.chance(0.1) ? Wire.coupled(pdu, serial++) : pdu);
    }
    if (dice.chance(0.0004)) {
      int type = dice.oneOf(OTHER_TYPES);
      IntStream.range(0, dice.oneOf(100, 100, 1200)).forEach(i -> pdus.add(other(type, target)));
    }
    if (dice.chance(0.00001)) {
      // More than an event queue holds.
      for (int i = 0; i < 160; i++) {
        byte[] pdu = Arrays.copyOf(other(Pdu.FIRE, target), 60_000);
        Pdu.putLength(pdu, 0, pdu.length);
        pdus.add(pdu);
      }
    }
  }

  private byte[] other(int type, long target) {
    return Wire.other(type, key + dice.from(1, actors.size()), target, serial++);
  }

  private void goWrong(long nowNanos) {
    if (dice.chance(0.002)) {
      restart(nowNanos);
    } else if (onLan && dice.chance(0.002)) {
      frozen = true;
      silentUntilNanos = nowNanos + dice.nanos(0, 10);
      actors.forEach(actor -> actor.bringTo(nowNanos));
      pdus.add(order(Pdu.STOP_FREEZE));
    } else if (onLan && dice.chance(0.001)) {
      clockStuck = !clockStuck;
    }
  }

  /** Falls silent, and comes back with another port and clock, and without some entities. */
  private void restart(long nowNanos) {
    silentUntilNanos = nowNanos + dice.nanos(0, 6);
    port = 4000 + (port + 1) % 100;
    setClock(nowNanos);
    for (Actor actor : actors) {
      actor.alive = dice.chance(0.5);
      actor.jump(dice);
    }
  }

  private void resume(long nowNanos) {
    if (frozen) {
      frozen = false;
      actors.forEach(actor -> actor.resume(nowNanos));
      pdus.add(order(Pdu.START_RESUME));
    }
  }

  private byte[] order(int type) {
    return Wire.other(type, key, key, serial++);
  }
}
