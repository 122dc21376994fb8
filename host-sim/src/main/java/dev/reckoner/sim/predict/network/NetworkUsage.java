package dev.reckoner.sim.predict.network;

/** What a network has done since this was last cleared. */
public final class NetworkUsage {
  /** Time spent on packets that got through. */
  public long usefulNanos;

  /** Time that carried nothing, but in which the medium was not to be had. */
  public long arbitrationNanos;

  public long collisions;
  public long packetsLost;

  public void clear() {
    usefulNanos = arbitrationNanos = collisions = packetsLost = 0;
  }

  void lose(Packet packet, boolean senderKnows) {
    packetsLost++;
    packet.lost(senderKnows);
  }
}
