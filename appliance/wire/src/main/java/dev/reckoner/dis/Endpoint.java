package dev.reckoner.dis;

/** An IPv4 address and UDP port in one long, so that the packet path keeps no objects. */
public final class Endpoint {
  public static final long UNKNOWN = 0;

  private Endpoint() {}

  public static long of(int ipv4, int port) {
    return Integer.toUnsignedLong(ipv4) << 16 | port;
  }

  public static int address(long endpoint) {
    return (int) (endpoint >>> 16);
  }

  public static int port(long endpoint) {
    return (int) endpoint & 0xFFFF;
  }

  public static String format(long endpoint) {
    return formatAddress(endpoint) + ":" + port(endpoint);
  }

  public static String formatAddress(long endpoint) {
    int address = address(endpoint);
    return (address >>> 24)
        + "."
        + (address >>> 16 & 0xFF)
        + "."
        + (address >>> 8 & 0xFF)
        + "."
        + (address & 0xFF);
  }
}
