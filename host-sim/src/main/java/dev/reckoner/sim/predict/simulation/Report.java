package dev.reckoner.sim.predict.simulation;

import org.jspecify.annotations.Nullable;

/** One PDU. An entity of the distribution model sends a length but no content. */
final class Report {
  final Member sender;
  final long validAtNanos;
  final byte @Nullable [] pdu;

  Report(Member sender, long validAtNanos, byte @Nullable [] pdu) {
    this.sender = sender;
    this.validAtNanos = validAtNanos;
    this.pdu = pdu;
  }
}
