package dev.reckoner.sim.traffic;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.math.Nanos;
import java.util.SplittableRandom;

/** An IFF transponder with a fixed mode 3/A code. */
final class Transponder extends Talker {
  private static final long HEARTBEAT_NANOS = 10 * Nanos.SECOND;
  private static final int MARK_XII = 2;
  private static final int MODE_3_CAPABLE = 1 << 3;
  private static final int MODE_3 = IffPdu.PARAMETERS + 2 * Short.BYTES;
  private static final int MODE_IS_ON = 1 << 13;

  private final int platform;
  private final int code;

  Transponder(int platform, SplittableRandom random) {
    this.platform = platform;
    // Four digits of three bits. None is 7, so the code never declares an emergency.
    code = random.ints(4, 0, 7).reduce(0, (digits, digit) -> digits << 3 | digit);
    dueNanos = Battle.START_NANOS + random.nextLong(HEARTBEAT_NANOS);
  }

  @Override
  void send(Battle battle) {
    byte[] pdu = IffPdu.create(battle.version(), battle.key(platform), IffPdu.TRANSPONDER);
    Bytes.putU16(pdu, IffPdu.SYSTEM_NAME, MARK_XII);
    pdu[IffPdu.STATUS] = IffPdu.ON | MODE_3_CAPABLE;
    Bytes.putU16(pdu, MODE_3, MODE_IS_ON | code);
    battle.send(platform, pdu);
    dueNanos += HEARTBEAT_NANOS;
  }
}
