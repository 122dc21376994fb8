package dev.reckoner.sim.predict.network;

/** Something to carry, which is told its fate exactly once. */
public interface Packet {
  /** Its length on the wire, headers included. */
  int bits();

  void delivered();

  /** A sender learns of a full queue of its own and of a give-up, but of no loss further on. */
  void lost(boolean senderKnows);
}
