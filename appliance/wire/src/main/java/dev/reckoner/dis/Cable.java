package dev.reckoner.dis;

/** How many packets an Ethernet cable needs, where each holds 1,500 bytes. */
public final class Cable {
  /** Less the headers of IP and of TCP, with the timestamps that Linux adds. */
  private static final int SEGMENT_BYTES = 1448;

  private static final int FRAGMENT_BYTES = 1480;
  private static final int UDP_HEADER_BYTES = 8;

  private Cable() {}

  public static int packetsOfFrame(int bytes) {
    return (bytes + SEGMENT_BYTES - 1) / SEGMENT_BYTES;
  }

  public static int packetsOfDatagram(int bytes) {
    return (UDP_HEADER_BYTES + bytes + FRAGMENT_BYTES - 1) / FRAGMENT_BYTES;
  }
}
