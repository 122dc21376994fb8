package dev.reckoner.sim.sender;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.sending.Deviation;
import dev.reckoner.sending.ReportEncoder;
import dev.reckoner.sending.Reporter;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.model.Trajectory;
import java.util.function.LongToIntFunction;

/** An entity that follows a trajectory and rewrites its PDU by threshold and heartbeat. */
public final class SendingEntity {
  /** Working space that all the entities of one thread share. */
  public static final class Scratch {
    /** After a step, the true state of the entity that took it. */
    public final TrueState truth = new TrueState();

    public final ReportEncoder encoder = new ReportEncoder();
    private final Deviation deviation = new Deviation();
  }

  private final byte[] pdu;
  private final LongToIntFunction timestampAt;
  private final Trajectory trajectory;
  private final Algorithm algorithm;
  private final Reporter reporter;

  public SendingEntity(
      byte[] pdu,
      LongToIntFunction timestampAt,
      Trajectory trajectory,
      Algorithm algorithm,
      Reporter reporter) {
    this.pdu = pdu;
    this.timestampAt = timestampAt;
    this.trajectory = trajectory;
    this.algorithm = algorithm;
    this.reporter = reporter;
  }

  /** The latest report. The next one overwrites it. */
  public byte[] pdu() {
    return pdu;
  }

  /** Runs one frame, and returns whether it made a report. */
  public boolean step(long nanos, boolean mustReport, Scratch scratch) {
    TrueState truth = trajectory.at(nanos, scratch.truth);
    if (!mustReport
        && reporter.due(nanos, truth, scratch.deviation.measure(reporter.belief(), nanos, truth))
            == Reporter.Due.NO) {
      return false;
    }
    Kinematics report = scratch.encoder.encode(truth, algorithm);
    reporter.sent(report, nanos);
    EntityStatePdu.write(pdu, 0, report);
    Pdu.putTimestamp(pdu, 0, timestampAt.applyAsInt(nanos));
    return true;
  }
}
