package dev.reckoner.sending;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.math.EulerBatch;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;

/** Puts a true state into the fields that an algorithm needs. Reused for any number of entities. */
public final class ReportEncoder {
  private final Kinematics report = new Kinematics();
  private final EulerBatch euler = new EulerBatch(1);
  private final Quaternion toReportAxes = new Quaternion();
  private final Vector rate = new Vector();

  /** The result lasts until the next call. */
  public Kinematics encode(TrueState truth, Algorithm algorithm) {
    int number = algorithm.number();
    report.stop();
    report.algorithm = number;
    report.x = truth.position.x;
    report.y = truth.position.y;
    report.z = truth.position.z;
    Quaternion attitude = truth.attitude;
    euler.set(0, attitude);
    euler.solve(1);
    report.psi = euler.psi[0];
    report.theta = euler.theta[0];
    report.phi = euler.phi[0];

    boolean bodyAxes = Algorithm.usesBodyAxes(number);
    if (bodyAxes) {
      toReportAxes.set(attitude.w, attitude.x, attitude.y, attitude.z).invert();
    } else {
      toReportAxes.set(1, 0, 0, 0);
    }
    if (bodyAxes || Algorithm.rotates(number)) {
      report.p = (float) truth.angularVelocity.x;
      report.q = (float) truth.angularVelocity.y;
      report.r = (float) truth.angularVelocity.z;
    }
    toReportAxes.rotate(rate.set(truth.velocity.x, truth.velocity.y, truth.velocity.z));
    report.vx = (float) rate.x;
    report.vy = (float) rate.y;
    report.vz = (float) rate.z;
    if (Algorithm.accelerates(number)) {
      toReportAxes.rotate(
          rate.set(truth.acceleration.x, truth.acceleration.y, truth.acceleration.z));
      report.ax = (float) rate.x;
      report.ay = (float) rate.y;
      report.az = (float) rate.z;
      if (bodyAxes) {
        report.addCentripetal(-1);
      }
    }
    return report;
  }
}
