package dev.reckoner.box;

import dev.reckoner.dis.Endpoint;

/**
 * A DIS host's network, where the box hears broadcasts and so another box may be listening too.
 *
 * @param turn from 0 up to {@link #TURNS}; of two boxes, the one with the earlier turn speaks for a
 *     host that both hear
 * @param hostAddress the one address that the feed goes to, or {@link #EVERYBODY}
 */
public record HostNetwork(int turn, int hostAddress, int listenPort, int sendToPort) {
  public static final int EVERYBODY = 0;
  public static final int TURNS = 7;

  /**
   * A feed that is broadcast leaves from one of these ports, by which other boxes know it. They lie
   * below the ports that systems hand out by themselves.
   */
  public static final int FIRST_FEED_PORT = 30_400;

  public static final int FEED_PORTS = 128;

  /**
   * The turn of a box at this address, which is the first for an address that ends in 1.
   *
   * @param place among the boxes on one machine, from 0
   */
  public static int turnOf(int address, int place) {
    return Math.floorMod((address & 0xFF) - 1 + place, TURNS);
  }

  /** A host whose own DIS port happens to be in the range is still a host. */
  boolean isFeed(long source) {
    int port = Endpoint.port(source);
    return port >= FIRST_FEED_PORT
        && port < FIRST_FEED_PORT + FEED_PORTS
        && port != listenPort
        && port != sendToPort;
  }

  /** Whether the source is not the host that is fed, and so may well be another box's. */
  boolean isStranger(long source) {
    return hostAddress != EVERYBODY && Endpoint.address(source) != hostAddress;
  }
}
