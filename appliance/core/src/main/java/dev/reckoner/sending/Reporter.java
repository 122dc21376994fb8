package dev.reckoner.sending;

import dev.reckoner.dis.Kinematics;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;

/** The sending side of dead reckoning for one entity: what it last said, and when to say more. */
public final class Reporter {
  /** Why a report is due. */
  public enum Due {
    NO,
    FIRST,
    THRESHOLD,
    HEARTBEAT
  }

  private final Thresholds thresholds;
  private final Motion belief = new Motion();
  private boolean reported;
  private long heartbeatAtNanos;
  private double nextHeartbeatShare;

  /**
   * @param firstHeartbeatShare shortens the first heartbeat interval to this share of itself, so
   *     that entities which start together do not beat together; 1 leaves it whole
   */
  public Reporter(Thresholds thresholds, double firstHeartbeatShare) {
    this.thresholds = thresholds;
    nextHeartbeatShare = firstHeartbeatShare;
  }

  /** What a receiver of the last report believes. */
  public Motion belief() {
    return belief;
  }

  public boolean hasSent() {
    return reported;
  }

  public long heartbeatAtNanos() {
    return heartbeatAtNanos;
  }

  /** Judges one frame, given the deviation of {@link #belief} from the truth in that frame. */
  public Due due(long nanos, TrueState truth, Deviation deviation) {
    if (!reported) {
      return Due.FIRST;
    }
    if (thresholds.exceededBy(deviation, truth.velocity)) {
      return Due.THRESHOLD;
    }
    return nanos >= heartbeatAtNanos ? Due.HEARTBEAT : Due.NO;
  }

  public void sent(Kinematics report, long nanos) {
    belief.set(report, nanos);
    heartbeatAtNanos = nanos + Nanos.ofSeconds(thresholds.heartbeatS() * nextHeartbeatShare);
    nextHeartbeatShare = 1;
    reported = true;
  }
}
