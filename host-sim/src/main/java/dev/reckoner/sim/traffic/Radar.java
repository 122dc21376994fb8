package dev.reckoner.sim.traffic;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.model.Range;
import java.util.SplittableRandom;

/**
 * A radar whose first beam always searches, and whose second now and then tracks one entity. DIS 7
 * reports a change with the changed beam alone, and earlier versions with the whole system.
 */
final class Radar extends Talker {
  private static final long HEARTBEAT_NANOS = 5 * Nanos.SECOND;
  private static final double MEAN_SEARCH_S = 30;
  private static final Range TRACK_S = new Range(5, 15);
  private static final int SYSTEM = 1;
  private static final int UNNAMED = 0;
  private static final int MULTI_FUNCTION = 1;
  private static final int SEARCH_BEAM = 1;
  private static final int TRACK_BEAM = 2;
  private static final Range FREQUENCY_HZ = new Range(8.5e9, 10.5e9);
  private static final float POWER_DBM = 90;
  private static final float PULSE_RATE_HZ = 2000;
  private static final float PULSE_WIDTH_MICROS = 1;

  private final int platform;
  private final SplittableRandom random;
  private final float frequencyHz;
  private long changeNanos;
  private long heartbeatNanos;
  private long target = EntityKey.NONE;

  Radar(int platform, SplittableRandom random) {
    this.platform = platform;
    this.random = random;
    frequencyHz = (float) FREQUENCY_HZ.draw(random);
    heartbeatNanos = Battle.START_NANOS + random.nextLong(HEARTBEAT_NANOS);
    changeNanos = heartbeatNanos + searchNanos();
    dueNanos = heartbeatNanos;
  }

  @Override
  void send(Battle battle) {
    byte[] pdu;
    if (heartbeatNanos <= changeNanos) {
      heartbeatNanos += HEARTBEAT_NANOS;
      pdu = emission(battle, liveBeams());
    } else {
      pdu = change(battle);
    }
    battle.send(platform, pdu);
    dueNanos = Math.min(heartbeatNanos, changeNanos);
  }

  private byte[] change(Battle battle) {
    boolean locksOn = target == EntityKey.NONE;
    target = locksOn ? battle.counterpart(platform, random) : EntityKey.NONE;
    changeNanos += locksOn ? Nanos.ofSeconds(TRACK_S.draw(random)) : searchNanos();
    if (battle.version() < 7) {
      return emission(battle, liveBeams());
    }
    byte[] pdu = emission(battle, trackBeam());
    pdu[EmissionPdu.IS_CHANGES] = 1;
    return pdu;
  }

  private long searchNanos() {
    return Nanos.ofSeconds(MEAN_SEARCH_S * random.nextExponential());
  }

  private byte[] emission(Battle battle, byte[]... beams) {
    return EmissionPdu.create(
        battle.version(),
        battle.key(platform),
        EmissionPdu.system(SYSTEM, UNNAMED, MULTI_FUNCTION, beams));
  }

  private byte[][] liveBeams() {
    byte[] search = beam(SEARCH_BEAM, EmissionPdu.SEARCH);
    return target == EntityKey.NONE ? new byte[][] {search} : new byte[][] {search, trackBeam()};
  }

  private byte[] trackBeam() {
    if (target != EntityKey.NONE) {
      return beam(TRACK_BEAM, EmissionPdu.TRACKING, target);
    }
    byte[] off = beam(TRACK_BEAM, EmissionPdu.TRACKING);
    off[EmissionPdu.BEAM_STATUS] = EmissionPdu.DEACTIVATED;
    return off;
  }

  private byte[] beam(int number, int function, long... targets) {
    byte[] beam = EmissionPdu.beam(number, function, frequencyHz, targets);
    Bytes.putF32(beam, EmissionPdu.BEAM_POWER, POWER_DBM);
    Bytes.putF32(beam, EmissionPdu.BEAM_PULSE_RATE, PULSE_RATE_HZ);
    Bytes.putF32(beam, EmissionPdu.BEAM_PULSE_WIDTH, PULSE_WIDTH_MICROS);
    return beam;
  }
}
