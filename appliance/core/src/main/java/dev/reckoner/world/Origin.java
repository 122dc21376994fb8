package dev.reckoner.world;

/**
 * Where PDUs enter the box: a port on the LAN, or a host. An entity belongs to the origin of its
 * last state, and nothing is sent back to its own origin.
 *
 * @param id unique among a box's origins, and small enough to be kept with each entity
 */
public record Origin(int id) {
  /** The LAN's first listener. */
  public static final Origin LAN = lan(0);

  public static Origin lan(int listener) {
    return new Origin(-listener);
  }

  /** Hosts are numbered from 1. */
  public static Origin host(int number) {
    return new Origin(number);
  }

  public boolean isLan() {
    return isLan(id);
  }

  static boolean isLan(int id) {
    return id <= 0;
  }
}
