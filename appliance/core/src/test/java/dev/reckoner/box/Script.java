package dev.reckoner.box;

import dev.reckoner.box.Rig.Sent;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.testing.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Traffic for a {@link Rig}, written in any order. Each PDU but a state is stamped with its time.
 */
final class Script {
  static final int DATA = 20;

  private static final double STAMPS_PER_SECOND = 1e6;
  private static final int HEARTBEAT_S = 5;

  private final TreeMap<Double, List<byte[]>> byTime = new TreeMap<>();

  static long key(int number) {
    return EntityKey.of(1, 1, 1, number);
  }

  static byte[] voice(int entity) {
    return SignalPdu.create(7, key(entity), 1, SignalPdu.MU_LAW, 8000, 160, 160);
  }

  static byte[] transmitter(int entity, int state) {
    return TransmitterPdu.create(7, key(entity), 1, state, 251_000_000, 25_000);
  }

  static byte[] detonation() {
    return State.other(Pdu.DETONATION, 104);
  }

  static double writtenAtS(Sent sent) {
    return Pdu.timestamp(sent.bytes, 0) / STAMPS_PER_SECOND;
  }

  /** How long each PDU of the type took, in the order in which the host got them. */
  static List<Double> delaysS(Rig rig, int type) {
    return rig.sent(sent -> sent.type() == type).stream()
        .map(sent -> sent.atS - writtenAtS(sent))
        .toList();
  }

  Script once(double atS, byte[] pdu) {
    byte[] copy = pdu.clone();
    if (!Pdu.isEntityState(Pdu.type(pdu, 0))) {
      Pdu.putTimestamp(copy, 0, (int) Math.round(atS * STAMPS_PER_SECOND));
    }
    byTime.computeIfAbsent(atS, unused -> new ArrayList<>()).add(copy);
    return this;
  }

  Script stream(double fromS, double seconds, double perSecond, byte[] pdu) {
    for (int i = 0; i < Math.round(seconds * perSecond); i++) {
      once(fromS + i / perSecond, pdu);
    }
    return this;
  }

  /** Aircraft 1 and up, 100 m apart, which fly straight and so send only heartbeats. */
  Script aircraft(int count, double untilS) {
    for (int i = 0; i < count; i++) {
      for (double atS = (double) i * HEARTBEAT_S / count; atS < untilS; atS += HEARTBEAT_S) {
        once(atS, State.of(i + 1).stampS(atS).speed(300).at(100.0 * i + 300 * atS).bytes());
      }
    }
    return this;
  }

  /** Entities 1 and up which jump about, so that corrections could fill any cap of so many. */
  Script corrections(int count, double untilS) {
    for (int i = 0; i < 4 * count * untilS; i++) {
      once(i / (4.0 * count), State.of(1 + i % count).at(i / count % 7 * 10 + i % 11).bytes());
    }
    return this;
  }

  /** Plays it to a DIS host with this cap, whose ownship is where the aircraft start. */
  Rig play(int cap) {
    return play(
        Rig.withDisHost(
            set -> {
              set.maxPacketsPerSecond = cap;
              set.disHost.ownshipPosition = Setup.ORIGIN;
            }),
        Double.MAX_VALUE);
  }

  /** Plays, and forgets, what comes before that time. */
  Rig play(Rig rig, double untilS) {
    while (!byTime.isEmpty() && byTime.firstKey() < untilS) {
      Map.Entry<Double, List<byte[]>> due = byTime.pollFirstEntry();
      due.getValue().forEach(pdu -> rig.lan(due.getKey(), pdu));
    }
    return rig;
  }
}
