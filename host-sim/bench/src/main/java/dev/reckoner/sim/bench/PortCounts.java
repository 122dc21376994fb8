package dev.reckoner.sim.bench;

import dev.reckoner.math.Nanos;

/**
 * A network interface's own counters: up to one moment, or between two.
 *
 * @param bytesIn with their Ethernet, IP and transport headers
 */
record PortCounts(long nanos, long packetsIn, long bytesIn, long packetsOut) {
  private static final int BYTES_IN_COLUMN = 0;
  private static final int PACKETS_IN_COLUMN = 1;
  private static final int PACKETS_OUT_COLUMN = 9;

  /** Reads the port's line of Linux's {@code /proc/net/dev}. */
  static PortCounts parse(String table, String port) {
    String label = port + ":";
    String line =
        table
            .lines()
            .map(String::strip)
            .filter(one -> one.startsWith(label))
            .findAny()
            .orElseThrow();
    String[] columns = line.substring(label.length()).strip().split(" +", -1);
    return new PortCounts(
        System.nanoTime(),
        Long.parseLong(columns[PACKETS_IN_COLUMN]),
        Long.parseLong(columns[BYTES_IN_COLUMN]),
        Long.parseLong(columns[PACKETS_OUT_COLUMN]));
  }

  PortCounts since(PortCounts start) {
    return new PortCounts(
        nanos - start.nanos,
        packetsIn - start.packetsIn,
        bytesIn - start.bytesIn,
        packetsOut - start.packetsOut);
  }

  double packetsInPerSecond() {
    return packetsIn / Nanos.toSeconds(nanos);
  }

  double packetsOutPerSecond() {
    return packetsOut / Nanos.toSeconds(nanos);
  }

  double megabitsInPerSecond() {
    return bytesIn * Byte.SIZE / 1e6 / Nanos.toSeconds(nanos);
  }
}
