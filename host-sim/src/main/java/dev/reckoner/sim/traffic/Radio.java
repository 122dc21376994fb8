package dev.reckoner.sim.traffic;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A UHF AM voice radio. By itself it sends only heartbeats; its {@link RadioNet} makes it talk. */
final class Radio extends Talker {
  private static final long HEARTBEAT_NANOS = 2 * Nanos.SECOND;
  private static final long TYPE = EntityType.of(7, 0, 225, 1, 0, 0, 0);
  private static final float BANDWIDTH_HZ = 25_000;
  private static final float POWER_DBM = 40;
  private static final byte PILOT = 1;
  private static final int AMPLITUDE_MODULATION = 1;
  private static final int GENERIC_SYSTEM = 1;
  private static final int SAMPLE_RATE_HZ = 8000;
  private static final byte MU_LAW_SILENCE = (byte) 0xFF;

  private final int platform;
  private final int number;
  private final long frequencyHz;
  private boolean keyed;

  Radio(int platform, int number, int frequencyMhz, SplittableRandom random) {
    this.platform = platform;
    this.number = number;
    frequencyHz = frequencyMhz * 1_000_000L;
    dueNanos = Battle.START_NANOS + random.nextLong(HEARTBEAT_NANOS);
  }

  @Override
  void send(Battle battle) {
    key(keyed, battle);
    dueNanos += HEARTBEAT_NANOS;
  }

  boolean isKeyed() {
    return keyed;
  }

  /** Sends the Transmitter PDU that says whether it is now keyed. */
  void key(boolean keyed, Battle battle) {
    this.keyed = keyed;
    int state = keyed ? TransmitterPdu.TRANSMITTING : TransmitterPdu.ON;
    byte[] pdu =
        TransmitterPdu.create(
            battle.version(), battle.key(platform), number, state, frequencyHz, BANDWIDTH_HZ);
    Bytes.putI64(pdu, TransmitterPdu.RADIO_TYPE, TYPE);
    pdu[TransmitterPdu.INPUT_SOURCE] = PILOT;
    Vector antenna = battle.position(platform);
    EntityStatePdu.putLocation(
        pdu, TransmitterPdu.ANTENNA_LOCATION, antenna.x, antenna.y, antenna.z);
    Bytes.putF32(pdu, TransmitterPdu.POWER, POWER_DBM);
    Bytes.putU16(pdu, TransmitterPdu.MODULATION, AMPLITUDE_MODULATION);
    Bytes.putU16(pdu, TransmitterPdu.SYSTEM, GENERIC_SYSTEM);
    battle.send(platform, pdu);
  }

  /** Sends a Signal PDU with this much audio. It is silence, in case a real radio plays it. */
  void speak(long nanos, Battle battle) {
    int samples = (int) (nanos * SAMPLE_RATE_HZ / Nanos.SECOND);
    byte[] pdu =
        SignalPdu.create(
            battle.version(),
            battle.key(platform),
            number,
            SignalPdu.MU_LAW,
            SAMPLE_RATE_HZ,
            samples,
            samples);
    Arrays.fill(pdu, SignalPdu.BYTES, SignalPdu.BYTES + samples, MU_LAW_SILENCE);
    battle.send(platform, pdu);
  }
}
