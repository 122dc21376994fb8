package dev.reckoner.sim.harm;

import dev.reckoner.sim.harm.Datagram.Meant;
import dev.reckoner.sim.harm.NaiveHost.Belief;
import dev.reckoner.sim.harm.Pauses.Pause;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Holds one host behind the box to the same host wired straight to the LAN. It looks once a frame,
 * and anything that is wrong at two looks running is a failure.
 */
final class Referee {
  /**
   * A sender's threshold is 1 m and 3°, so the host on the LAN can be nearer than the box by luck.
   */
  static final double MARGIN_M = 3;

  static final double MARGIN_RAD = 0.06;

  /** What the host behind the box has of one entity. */
  record Sighting(Course path, int appearance) {}

  /** A pause that began while the entity was there, and the entity's timeout. */
  private record Hold(Pause pause, double timeoutS) {
    boolean allows(double nowS) {
      return nowS < pause.untilS + (pause.resumed ? timeoutS : 0);
    }
  }

  private final String name;
  private final boolean hearsTwoBoxes;
  private final boolean isOld;
  private final Pauses pauses;

  /** On the LAN, but off whenever the host or its box is. Whatever it has is owed. */
  private final NaiveHost twin = new NaiveHost();

  /** On the LAN, and never off. Whatever it lacks is a ghost. */
  private final NaiveHost witness = new NaiveHost();

  private final Map<Long, Vehicle> truth = new HashMap<>();
  private final Map<Long, Hold> holds = new HashMap<>();

  /** Entities that the host may keep until they time out, since nobody can tell it otherwise. */
  private final Set<Long> leftOver = new HashSet<>();

  private final Map<Long, Double> fromFrameHostAtS = new HashMap<>();
  private final Map<Long, Double> crossedUntilS = new HashMap<>();
  private final Set<Long> own = new HashSet<>();
  private final Map<ByteBuffer, Integer> timesReceived = new Tally();
  private final Set<ByteBuffer> owed = new HashSet<>();
  private Map<Object, String> wrongBefore = Map.of();
  private boolean listening = true;
  private boolean boxMayNotKnowOfRestart;
  private double firstStateOfRunS;
  long comparisons;

  Referee(String name, boolean hearsTwoBoxes, boolean isOld, double longestHoldS) {
    this.isOld = isOld;
    this.name = name;
    this.hearsTwoBoxes = hearsTwoBoxes;
    pauses = new Pauses(longestHoldS);
  }

  /** Takes what somebody else has put on the LAN, as it arrives. */
  void hear(Datagram datagram, double nowS) {
    for (Meant meant : datagram.pdus()) {
      ByteBuffer pdu = meant.pdu();
      if (Pdus.isState(pdu)) {
        noteCrossing(meant.vehicle().key, datagram.address(), nowS);
        hearState(pdu, meant.vehicle(), nowS);
        continue;
      }
      timesReceived.put(asHeard(pdu), 0);
      if (listening) {
        owed.add(asHeard(pdu));
      }
      Pause pause = pauses.hear(pdu, nowS);
      if (pause != null) {
        begin(pause, pdu.get(1), nowS);
      }
    }
  }

  private ByteBuffer asHeard(ByteBuffer pdu) {
    return isOld ? Pdus.inVersion6(pdu) : pdu;
  }

  private void hearState(ByteBuffer state, Vehicle vehicle, double nowS) {
    long key = vehicle.key;
    own.remove(key);
    witness(state, vehicle, nowS);
    if (listening) {
      // An Update cannot tell a new box that an entity is parked, so an old host is left to its own
      // timeout.
      boolean isStray = leftOver.contains(key) && Pdus.type(state) == Pdus.UPDATE;
      twin.hear(isStray ? asHeard(state) : state, nowS);
      truth.put(key, vehicle);
      if ((Pdus.appearance(state) & Pdus.DEACTIVATED) != 0 || Pdus.type(state) == Pdus.STATE) {
        leftOver.remove(key);
      }
    }
  }

  /**
   * A state from the LAN can come while one from the frame host is still on its way to the second
   * box. The two boxes then hear them in different orders, and their host may rightly keep either.
   */
  private void noteCrossing(long key, int address, double nowS) {
    Belief before = witness.belief(key, nowS);
    if (address == Site.FRAME_HOST) {
      fromFrameHostAtS.put(key, nowS);
    } else if (hearsTwoBoxes
        && before != null
        && nowS - fromFrameHostAtS.getOrDefault(key, -1.0) < Site.HOP_S) {
      crossedUntilS.put(key, nowS + before.timeoutS());
      return;
    }
    crossedUntilS.remove(key);
  }

  private void witness(ByteBuffer state, Vehicle vehicle, double nowS) {
    long key = vehicle.key;
    Hold hold = holds.get(key);
    int appearance = Pdus.appearance(state);
    boolean carriesOn =
        hold != null
            && (nowS >= hold.pause.untilS
                || (nowS > hold.pause.fromS + Pauses.IN_FLIGHT_S
                    && (appearance & Pdus.FROZEN) == 0));
    boolean known = witness.belief(key, nowS) != null;
    if (Pdus.type(state) == Pdus.UPDATE && !known && hold != null && hold.allows(nowS)) {
      // The box still has the entity, and so can use an Update that the LAN's hosts cannot.
      witness.hear(
          Pdus.state(vehicle, vehicle.at(nowS).by(vehicle.algorithm), appearance, true, false)
              .put(0, state.get(0)),
          nowS);
    }
    if (carriesOn || (appearance & Pdus.DEACTIVATED) != 0) {
      holds.remove(key);
    }
    witness.hear(state, nowS);
    Belief belief = witness.belief(key, nowS);
    if (belief != null) {
      holds.computeIfPresent(key, (unused, old) -> new Hold(old.pause, belief.timeoutS()));
    }
  }

  private void begin(Pause pause, int exercise, double nowS) {
    holds.replaceAll(
        (key, old) ->
            key >>> 48 == exercise && old.allows(nowS) ? new Hold(pause, old.timeoutS) : old);
    // The box carries out a timeout at its next frame, so one may be overtaken by the Stop.
    witness
        .beliefs(nowS - 0.1)
        .forEach(
            (key, belief) -> {
              if (key >>> 48 == exercise) {
                holds.put(key, new Hold(pause, belief.timeoutS()));
              }
            });
  }

  /** Takes what this host sends itself. */
  void sent(Datagram datagram, double nowS) {
    if (boxMayNotKnowOfRestart
        && datagram.pdus().stream().anyMatch(meant -> meant.vehicle() != null)) {
      firstStateOfRunS = Math.min(firstStateOfRunS, nowS);
      boxMayNotKnowOfRestart = nowS < firstStateOfRunS + 1;
    }
    for (Meant meant : datagram.pdus()) {
      if (meant.vehicle() != null) {
        long key = meant.vehicle().key;
        twin.forget(key);
        witness(meant.pdu(), meant.vehicle(), nowS);
        leftOver.remove(key);
        own.add(key);
      }
    }
  }

  /** Takes a PDU other than a state that the host has got from a box. */
  void received(ByteBuffer sent) {
    ByteBuffer pdu = asHeard(sent);
    Integer times = timesReceived.computeIfPresent(pdu, (unused, before) -> before + 1);
    // What came before the box saw the restart is among the states that it then sends again.
    int copies = boxMayNotKnowOfRestart && Pdus.isEmitterState(pdu) ? 2 : 1;
    // An old host would time a radio or a radar out sooner, so the box repeats those.
    boolean mayRepeat = isOld && Pdus.isEmitterState(pdu);
    if (times == null || (!mayRepeat && times > (hearsTwoBoxes ? 2 : 1) * copies)) {
      throw new AssertionError(
          name
              + " got a PDU of type "
              + Pdus.type(pdu)
              + (times == null ? " that is changed, or its own" : " again"));
    }
    owed.remove(pdu);
  }

  /** The host or its box has gone off. */
  void cutOff() {
    listening = false;
    owed.clear();
    wrongBefore = Map.of();
  }

  /** The host is back with an empty table, and may be told the state of each emitter once more. */
  void restart() {
    boxMayNotKnowOfRestart = true;
    firstStateOfRunS = Double.POSITIVE_INFINITY;
    timesReceived.replaceAll((pdu, times) -> Pdus.isEmitterState(pdu) ? 0 : times);
    listening = true;
    twin.restart();
    leftOver.clear();
  }

  /**
   * The box is back. Nothing reached the host meanwhile, so its twin carries on from the same
   * table.
   */
  void carryOnFrom(NaiveHost host, double nowS) {
    listening = true;
    twin.restart();
    twin.beliefs(nowS).putAll(host.beliefs(nowS));
    leftOver.addAll(host.beliefs(nowS).keySet());
  }

  /** A frame host that reconnects is a new host to the box, and is shown what it sent before. */
  void allowOwnEntities() {
    leftOver.addAll(own);
  }

  void look(Map<Long, Sighting> sightings, double nowS) {
    if (!listening) {
      return;
    }
    Map<Object, String> wrong = new HashMap<>();
    owed.forEach(pdu -> wrong.put(pdu, "lacks a PDU of type " + Pdus.type(pdu)));
    twin.beliefs(nowS)
        .forEach(
            (key, belief) -> {
              String fault = compare(key, belief, sightings.get(key), nowS);
              if (fault != null) {
                wrong.put(key, fault);
              }
            });
    for (long key : sightings.keySet()) {
      Hold hold = holds.get(key);
      boolean isThere = witness.belief(key, nowS) != null || (hold != null && hold.allows(nowS));
      if ((!isThere || own.contains(key)) && !leftOver.contains(key)) {
        wrong.put(key, "has the ghost of " + Pdus.name(key));
      }
    }
    crossedUntilS.values().removeIf(untilS -> untilS <= nowS);
    wrong.keySet().removeAll(crossedUntilS.keySet());
    wrong.forEach(
        (subject, fault) -> {
          if (wrongBefore.containsKey(subject)) {
            throw new AssertionError(name + " " + fault);
          }
        });
    wrongBefore = wrong;
  }

  private String compare(long key, Belief onLan, Sighting behindBox, double nowS) {
    if (behindBox == null) {
      return "lacks " + Pdus.name(key);
    }
    Hold hold = holds.get(key);
    int ignored = hold == null && !leftOver.contains(key) ? 0 : Pdus.FROZEN;
    if (((onLan.appearance() ^ behindBox.appearance()) & ~ignored) != 0) {
      return "has the wrong appearance of " + Pdus.name(key);
    }
    Vehicle vehicle = truth.get(key);
    if (vehicle == null || vehicle.gone) {
      return null;
    }
    // A hold stops even an entity whose sender ignores the Stop, until its next report shows that.
    boolean heldInError = hold != null && !vehicle.isFrozen();
    // Where neither host can know that an entity has stopped, the one that lags happens to be
    // nearer.
    boolean stoppedUnseen =
        nowS < vehicle.frozenAtS + (hold == null ? 0.15 : Pauses.IN_FLIGHT_S)
            || (vehicle.isFrozen()
                && (onLan.appearance() & Pdus.FROZEN) == 0
                && (hold == null || nowS >= hold.pause.untilS));
    if (heldInError || stoppedUnseen) {
      return null;
    }
    comparisons++;
    Course real = vehicle.at(nowS);

    Course lan = onLan.path().at(nowS);
    Course box = behindBox.path();
    boolean asGood =
        box.metresFrom(real) <= lan.metresFrom(real) + MARGIN_M
            && box.radiansFrom(real) <= lan.radiansFrom(real) + MARGIN_RAD;
    return asGood
        ? null
        : String.format(
            Locale.ROOT,
            "has %s wrong by %.1f m and %.2f rad, against %.1f m and %.2f rad on the LAN",
            Pdus.name(key),
            box.metresFrom(real),
            box.radiansFrom(real),
            lan.metresFrom(real),
            lan.radiansFrom(real));
  }
}
