package dev.reckoner.sim.faults;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.math.Nanos;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * What one simulator sends in a storm beside its entities: talk spurts, runs of data and salvos.
 */
final class Chatter {
  static final int DATA = 20;
  static final long NOBODY_HERE = EntityKey.of(1, 7, 7, 0);
  static final int SIGNALS_PER_SECOND = (int) (Nanos.SECOND / Simulator.TICK_NANOS);

  private static final int SAMPLE_RATE_HZ = 8000;

  private final long key;
  private final Dice dice;
  private final LongSupplier serials;
  private int signalsLeft;
  private int silentTicksLeft;
  private int runTicksLeft;
  private int runType;
  private int runPerTick;
  private long runTarget;

  Chatter(long key, Dice dice, LongSupplier serials) {
    this.key = key;
    this.dice = dice;
    this.serials = serials;
  }

  void tick(long target, List<byte[]> pdus) {
    if (signalsLeft > 0) {
      pdus.add(
          numbered(
              SignalPdu.create(
                  7,
                  key,
                  1,
                  SignalPdu.MU_LAW,
                  SAMPLE_RATE_HZ,
                  SAMPLE_RATE_HZ / SIGNALS_PER_SECOND,
                  16)));
      if (--signalsLeft == 0) {
        pdus.add(transmitter(TransmitterPdu.ON));
      }
    } else if (--silentTicksLeft < 0 && dice.chance(0.01)) {
      signalsLeft = dice.from(5, 80);
      silentTicksLeft = 10;
      pdus.add(transmitter(TransmitterPdu.TRANSMITTING));
    }
    if (--runTicksLeft >= 0) {
      for (int i = 0; i < runPerTick; i++) {
        pdus.add(Wire.other(runType, key, runTarget, serials.getAsLong()));
      }
    } else if (dice.chance(0.0015)) {
      startRun(target);
    }
  }

  /** Mostly a burst, and now and then a load that lasts. */
  private void startRun(long target) {
    runTicksLeft = dice.oneOf(1, 10, 20, 120);
    runPerTick = dice.oneOf(1, 2, 5);
    runType = dice.oneOf(Pdu.DETONATION, DATA, DATA);
    runTarget = runType == DATA && dice.chance(0.3) ? NOBODY_HERE : target;
  }

  private byte[] transmitter(int state) {
    return numbered(TransmitterPdu.create(7, key, 1, state, 251_000_000, 25_000));
  }

  private byte[] numbered(byte[] pdu) {
    Bytes.putI64(pdu, Wire.SERIAL, serials.getAsLong());
    return pdu;
  }
}
