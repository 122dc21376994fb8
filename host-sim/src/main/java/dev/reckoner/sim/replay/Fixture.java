package dev.reckoner.sim.replay;

/**
 * The last report of something that has a heartbeat but is no entity: a radio, an emission system,
 * an IFF system, a designator, an aggregate and the like.
 *
 * @param identity tells it from the others that have its ID
 * @param report stamped for the moment that was asked for
 */
record Fixture(long identity, Announcement report, long heardAtNanos, boolean held) {
  byte[] pdu() {
    return report.pdu();
  }
}
