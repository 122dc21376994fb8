package dev.reckoner.sim.exercise.extract;

import dev.reckoner.capture.PcapWriter;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.recording.RecordingWriter;
import dev.reckoner.recording.WhenFull;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A capture that a test writes PDU by PDU. Each application has an address and a port. */
final class Skirmish {
  static final long JET = EntityKey.of(1, 1, 2, 3);
  static final long TANK = EntityKey.of(1, 1, 4, 5);
  static final long TRUCK = EntityKey.of(1, 1, 4, 6);

  /** 2023-11-14T22:13:20Z. */
  static final long START_NANOS = 1_700_000_000 * Nanos.SECOND;

  /** Where the equator meets the prime meridian, so that x is up, y east and z north. */
  static final double SURFACE_M = 6_378_137;

  private final List<Map.Entry<Long, byte[]>> datagrams = new ArrayList<>();

  /** The state of an entity 1,000 m up that started over the origin and goes east. */
  static byte[] state(long key, String marking, double atS, float speedMps) {
    Kinematics motion = new Kinematics();
    motion.algorithm = 2;
    motion.x = SURFACE_M + 1000;
    motion.y = speedMps * atS;
    motion.vy = speedMps;
    motion.psi = (float) (Math.PI / 2);
    motion.phi = (float) (-Math.PI / 2);
    byte[] pdu = EntityStatePdu.create(7, key, 0);
    EntityStatePdu.write(pdu, 0, motion);
    Marking.put(pdu, EntityStatePdu.MARKING, marking);
    return pdu;
  }

  static byte[] shot(WarfarePdu kind, long firer, long target) {
    byte[] pdu = kind.create(7, firer, 9);
    Pdu.putEntityId(pdu, WarfarePdu.TARGET, target);
    return pdu;
  }

  static long source(long key) {
    return Endpoint.of(0x0A000000 + EntityKey.application(key), 4000);
  }

  static long destination(long key) {
    return Endpoint.of(0xEF010203, 3000 + EntityKey.application(key));
  }

  Skirmish at(double seconds, byte[] datagram) {
    long nanos = Nanos.ofSeconds(seconds);
    Pdu.putTimestamp(datagram, 0, Timestamp.of(nanos, false));
    datagrams.add(Map.entry(nanos, datagram));
    return this;
  }

  /** A report every five seconds, both ends included. */
  Skirmish flies(long key, String marking, int fromS, int untilS) {
    for (int seconds = fromS; seconds <= untilS; seconds += 5) {
      at(seconds, state(key, marking, seconds, 100));
    }
    return this;
  }

  Path record(Path folder) throws IOException {
    Path recording = Files.createDirectory(folder.resolve("recording"));
    datagrams.sort(Map.Entry.comparingByKey());
    try (RecordingWriter out = new RecordingWriter(recording, "box", 1L << 30, WhenFull.STOP)) {
      for (var each : datagrams) {
        out.write(
            START_NANOS + each.getKey(),
            source(JET),
            destination(JET),
            each.getValue(),
            0,
            each.getValue().length);
      }
    }
    return recording;
  }

  Path write(Path folder) throws IOException {
    Path file = folder.resolve("skirmish.pcap");
    datagrams.sort(Map.Entry.comparingByKey());
    try (PcapWriter out = new PcapWriter(Files.newOutputStream(file))) {
      for (var each : datagrams) {
        long key = EntityStatePdu.key(each.getValue(), 0);
        out.write(
            START_NANOS + each.getKey(),
            source(key),
            destination(key),
            each.getValue(),
            0,
            each.getValue().length);
      }
    }
    return file;
  }
}
