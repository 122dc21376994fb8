package dev.reckoner.sim.traffic;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.ManagementPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import java.util.SplittableRandom;

/** Data PDUs from one platform to another at random times, numbered by their request ID. */
final class DataMessages extends Talker {
  private static final int DATA = 20;
  private static final int MANAGEMENT_FAMILY = 5;
  private static final int REQUEST = 24;
  private static final int FIXED_DATUM_COUNT = 32;
  private static final int DATUM_ID = 40;
  private static final int DATUM_VALUE = 44;
  private static final int BYTES = 48;

  /** Far above the standard's datum IDs, so that no simulator acts on it. */
  private static final int OWN_DATUM = 500_000_001;

  private final double perSecond;
  private final SplittableRandom random;
  private int sent;

  DataMessages(double perSecond, SplittableRandom random) {
    this.perSecond = perSecond;
    this.random = random;
    dueNanos = Battle.START_NANOS + gapNanos();
  }

  @Override
  void send(Battle battle) {
    int platform = battle.anyPlatform(random);
    byte[] pdu = Pdu.create(battle.version(), battle.key(platform), DATA, MANAGEMENT_FAMILY, BYTES);
    Pdu.putEntityId(pdu, ManagementPdu.ADDRESSEE, battle.counterpart(platform, random));
    Bytes.putI32(pdu, REQUEST, ++sent);
    Bytes.putI32(pdu, FIXED_DATUM_COUNT, 1);
    Bytes.putI32(pdu, DATUM_ID, OWN_DATUM);
    Bytes.putI32(pdu, DATUM_VALUE, random.nextInt(1000));
    battle.send(platform, pdu);
    dueNanos += gapNanos();
  }

  private long gapNanos() {
    return Nanos.ofSeconds(
        Math.min(random.nextExponential() / perSecond, TrafficSettings.MAX_SECONDS));
  }
}
