package dev.reckoner.sim.predict.simulation;

import java.util.DoubleSummaryStatistics;

/** The statistics of one entity, or of several added together. */
public final class Tally {
  public int entities;
  public long frames;
  public long sent;

  /** The PDUs of other simulators that reached the entity's own. */
  public long received;

  /** PDU/s in each statistics interval. */
  public final DoubleSummaryStatistics sendRate = new DoubleSummaryStatistics();

  public final DoubleSummaryStatistics receiveRate = new DoubleSummaryStatistics();

  /** Of the PDUs that it sent: from its frame until they reached each site. */
  public final DoubleSummaryStatistics networkDelayMs = new DoubleSummaryStatistics();

  /** Of the PDUs that it received: from their sender's frame until its own next frame. */
  public final DoubleSummaryStatistics transportDelayMs = new DoubleSummaryStatistics();

  /** Of the entity, as others see it. */
  public final Errors errors = new Errors();

  /** Each counts a PDU once for every site that it was late to, or never reached. */
  long late;

  long lost;

  void add(Tally other) {
    entities += other.entities;
    frames += other.frames;
    sent += other.sent;
    received += other.received;
    late += other.late;
    lost += other.lost;
    sendRate.combine(other.sendRate);
    receiveRate.combine(other.receiveRate);
    networkDelayMs.combine(other.networkDelayMs);
    transportDelayMs.combine(other.transportDelayMs);
    errors.add(other.errors);
  }

  public double savedPercent() {
    return 100.0 * (frames - sent) / frames;
  }

  public double lostPercent() {
    return 100.0 * lost / (networkDelayMs.getCount() + lost);
  }

  /** A PDU that never arrives is late too. */
  public double latePercent() {
    return 100.0 * (late + lost) / (networkDelayMs.getCount() + lost);
  }
}
