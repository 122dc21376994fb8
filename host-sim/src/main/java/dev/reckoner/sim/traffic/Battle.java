package dev.reckoner.sim.traffic;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/**
 * The radios, radars, transponders, data and salvos of a run, in time order. They have random
 * numbers of their own, so the platforms move and report the same with them as without.
 */
final class Battle {
  /** By now every platform has reported, so nothing here names one that is still unknown. */
  static final long START_NANOS = Nanos.SECOND;

  private final TrafficSettings settings;
  private final GroundTruth truth;
  private final Application[] applications;
  private final PriorityQueue<Talker> talkers =
      new PriorityQueue<>(Comparator.comparingLong(talker -> talker.dueNanos));
  private final TrueState state = new TrueState();
  private final ArrayStream out;
  private long nowNanos;

  Battle(
      TrafficSettings settings,
      Application[] applications,
      SplittableRandom random,
      ArrayStream out) {
    this.settings = settings;
    this.applications = applications;
    this.out = out;
    truth = new GroundTruth(settings);
    BattleSettings battle = settings.battle();
    for (int net = 0; net < battle.radioNets(); net++) {
      List<Radio> radios = new ArrayList<>();
      for (int seat = 0; seat < battle.radiosPerNet(); seat++) {
        int dealt = net * battle.radiosPerNet() + seat;
        radios.add(
            new Radio(
                dealt % truth.entities(),
                1 + dealt / truth.entities(),
                BattleSettings.frequencyMhz(1 + net),
                random));
      }
      talkers.addAll(radios);
      talkers.add(new RadioNet(radios, battle.talkPercent() / 100, random.split()));
    }
    for (int platform = 0; platform < battle.radars(); platform++) {
      talkers.add(new Radar(platform, random.split()));
    }
    for (int platform = 0; platform < battle.transponders(); platform++) {
      talkers.add(new Transponder(platform, random));
    }
    if (battle.dataPerSecond() > 0) {
      talkers.add(new DataMessages(battle.dataPerSecond(), random.split()));
    }
    if (battle.salvoRounds() > 0) {
      talkers.add(new Salvos(battle.salvoRounds(), battle.salvoEveryS(), random.split()));
    }
  }

  /** Steps the stream to the next PDU, if that is due before the given time. */
  boolean sendBefore(long nanos) {
    if (talkers.isEmpty() || talkers.element().dueNanos >= nanos) {
      return false;
    }
    Talker talker = talkers.remove();
    nowNanos = talker.dueNanos;
    talker.send(this);
    talkers.add(talker);
    return true;
  }

  /** Stamps a PDU by the clock of the platform's simulator, and sends it from there. */
  void send(int platform, byte[] pdu) {
    Application application = application(platform);
    Pdu.putTimestamp(pdu, 0, application.timestamp(nowNanos));
    out.stepTo(pdu, nowNanos, application.endpoint);
  }

  Application application(int platform) {
    return applications[EntityKey.application(key(platform)) - 1];
  }

  int version() {
    return settings.version();
  }

  long key(int platform) {
    return truth.key(platform);
  }

  /** Where the platform is now. It lasts until the next call. */
  Vector position(int platform) {
    return truth.at(platform, nowNanos, state).position;
  }

  int anyPlatform(SplittableRandom random) {
    return random.nextInt(truth.entities());
  }

  /** Ownship half the time, if there is one; otherwise any platform but the one that asks. */
  long counterpart(int platform, SplittableRandom random) {
    long ownshipId = settings.battle().ownshipId();
    if (ownshipId != EntityKey.NONE
        && ownshipId != EntityKey.id(key(platform))
        && random.nextBoolean()) {
      return EntityKey.inExercise(settings.exercise(), ownshipId);
    }
    int others = truth.entities() - 1;
    return key(others == 0 ? platform : (platform + 1 + random.nextInt(others)) % truth.entities());
  }
}
