package dev.reckoner.sim.replay;

import dev.reckoner.capture.PcapWriter;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A capture that a test writes datagram by datagram, in any order. */
final class Scripted {
  /** 2020-01-01, on the hour. */
  static final long START_NANOS = 1_577_836_800L * Nanos.SECOND;

  private final Map<Long, List<Map.Entry<Integer, byte[]>>> datagrams = new TreeMap<>();

  Scripted at(double seconds, byte[]... each) {
    return toPort(3000, seconds, each);
  }

  Scripted toPort(int port, double seconds, byte[]... each) {
    for (byte[] datagram : each) {
      datagrams
          .computeIfAbsent(Nanos.ofSeconds(seconds), nanos -> new ArrayList<>())
          .add(Map.entry(port, datagram));
    }
    return this;
  }

  Path writeIn(Path folder) {
    Path file = folder.resolve("scripted.pcap");
    try (PcapWriter writer = new PcapWriter(Files.newOutputStream(file))) {
      for (var moment : datagrams.entrySet()) {
        for (var datagram : moment.getValue()) {
          byte[] bytes = datagram.getValue();
          long to = Endpoint.of(2, datagram.getKey());
          writer.write(
              START_NANOS + moment.getKey(), Endpoint.of(1, 1), to, bytes, 0, bytes.length);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file;
  }
}
