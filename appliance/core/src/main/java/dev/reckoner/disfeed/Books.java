package dev.reckoner.disfeed;

import dev.reckoner.dis.PduClass;
import dev.reckoner.metrics.HostFigure;

/** The account that a {@link DisFeed} keeps of every PDU, as its parts write in it. */
interface Books {
  void count(HostFigure figure, int amount);

  /** Accounts for PDUs that were queued. */
  void settle(int pdus, HostFigure outcome);

  /** Accounts for the entity's waiting report, if it has one, and says whether it had. */
  boolean settleUnsent(int slot, HostFigure outcome);

  /** Notes that a queued PDU is leaving now. */
  void sent(byte[] data, int at, long nowNanos);

  /** Notes how long something that is leaving now has waited. */
  void waited(PduClass pduClass, long arrivedNanos, long nowNanos);
}
