package dev.reckoner.box;

import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.testing.State;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The PDUs of radios and emitters, in exercise 1 and version 7 unless a test changes that. */
final class Emits {
  private Emits() {}

  static long key(String id) {
    return EntityKey.inExercise(1, EntityKey.parseId(id));
  }

  /** A radio that is on and 25 kHz wide, with no antenna location. */
  static byte[] transmitter(String id, int number, double mhz) {
    return TransmitterPdu.create(
        7, key(id), number, TransmitterPdu.ON, Math.round(mhz * 1e6), 25_000);
  }

  static byte[] transmitter(String id, int number, double mhz, double eastM) {
    return placed(transmitter(id, number, mhz), TransmitterPdu.ANTENNA_LOCATION, eastM);
  }

  static byte[] voice(String id, int number) {
    return SignalPdu.create(7, key(id), number, SignalPdu.MU_LAW, 8000, 160, 160);
  }

  static byte[] iff(String id) {
    return IffPdu.create(7, key(id), IffPdu.TRANSPONDER);
  }

  static byte[] designator(String id, String target, double spotEastM) {
    return placed(
        DesignatorPdu.create(7, key(id), key(target), 1688, 5),
        DesignatorPdu.SPOT_LOCATION,
        spotEastM);
  }

  /** An Emission PDU of system 1 alone. */
  static byte[] emission(String id, byte[]... beams) {
    return EmissionPdu.create(7, key(id), system(1, beams));
  }

  static byte[] system(int number, byte[]... beams) {
    return EmissionPdu.system(number, 2530, 5, beams);
  }

  static byte[] search(int number) {
    return EmissionPdu.beam(number, EmissionPdu.SEARCH, 3e9f);
  }

  static byte[] track(int number, String target) {
    return EmissionPdu.beam(number, EmissionPdu.TRACKING, 8e9f, key(target));
  }

  static byte[] off(byte[] beam) {
    return with(beam, EmissionPdu.BEAM_STATUS, EmissionPdu.DEACTIVATED);
  }

  /** A copy with one byte changed. */
  static byte[] with(byte[] bytes, int at, int value) {
    byte[] changed = bytes.clone();
    changed[at] = (byte) value;
    return changed;
  }

  private static byte[] placed(byte[] pdu, int at, double eastM) {
    EntityStatePdu.putLocation(pdu, at, State.X0, eastM, 0);
    return pdu;
  }

  /** Each PDU's type and first ID, such as {@code 23 of 3:1:1}. */
  static List<String> names(Stream<byte[]> pdus) {
    return pdus.map(pdu -> Pdu.type(pdu, 0) + " of " + EntityKey.format(EntityStatePdu.key(pdu, 0)))
        .toList();
  }

  /** What the DIS host has been sent from this time on. */
  static Stream<byte[]> sentSince(Rig rig, double fromS) {
    return rig.sent(sent -> sent.atS >= fromS).stream().map(sent -> sent.bytes);
  }

  /** A rig whose two hosts have the same rules. */
  static Rig bothHosts(int cap, Consumer<Setup.Wants> rules) {
    return Rig.withDisHost(
        set -> {
          set.maxPacketsPerSecond = cap;
          rules.accept(set.frameHost);
          rules.accept(set.disHost);
        });
  }
}
