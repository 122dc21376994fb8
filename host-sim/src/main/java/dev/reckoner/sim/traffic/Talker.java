package dev.reckoner.sim.traffic;

/** Something that sends PDUs on a schedule of its own, between the platforms' frames. */
abstract class Talker {
  /** When its next PDU is due. {@link #send} moves it on. */
  long dueNanos;

  /** Sends the PDU that is due. */
  abstract void send(Battle battle);
}
