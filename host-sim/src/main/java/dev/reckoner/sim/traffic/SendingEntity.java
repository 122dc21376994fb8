package dev.reckoner.sim.traffic;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.sim.model.Trajectory;
import dev.reckoner.sim.model.TrueState;
import dev.reckoner.sim.sender.Reporter;

/** A platform or munition that follows a trajectory and reports by threshold and heartbeat. */
final class SendingEntity {
  final byte[] pdu;
  final Application application;
  private final Trajectory trajectory;
  private final Algorithm algorithm;
  private final Reporter reporter;

  SendingEntity(
      byte[] pdu,
      Application application,
      Trajectory trajectory,
      Algorithm algorithm,
      Reporter reporter) {
    this.pdu = pdu;
    this.application = application;
    this.trajectory = trajectory;
    this.algorithm = algorithm;
    this.reporter = reporter;
  }

  /** Runs one frame, leaves the true state in the outbox, and returns whether it reported. */
  boolean step(long nanos, boolean mustReport, Outbox out) {
    TrueState truth = trajectory.at(nanos, out.truth);
    if (!mustReport
        && reporter.due(nanos, truth, out.deviation.measure(reporter.belief(), nanos, truth))
            == Reporter.Due.NO) {
      return false;
    }
    Kinematics report = out.encoder.encode(truth, algorithm);
    reporter.sent(report, nanos);
    EntityStatePdu.write(pdu, 0, report);
    Pdu.putTimestamp(pdu, 0, application.timestamp(nanos));
    out.pdus.add(pdu);
    return true;
  }
}
