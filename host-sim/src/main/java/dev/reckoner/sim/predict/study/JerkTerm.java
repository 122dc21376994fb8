package dev.reckoner.sim.predict.study;

import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;

/** The third-order term: the change of acceleration between the last two reports, carried on. */
final class JerkTerm {
  private final Vector acceleration = new Vector();
  private final Vector jerk = new Vector();
  private long reportNanos;

  /** The first report, at time 0, has nothing before it and so leaves the term at zero. */
  void reported(TrueState truth, long nanos) {
    Vector a = truth.acceleration;
    if (nanos > reportNanos) {
      double seconds = Nanos.toSeconds(nanos - reportNanos);
      jerk.set(
          (a.x - acceleration.x) / seconds,
          (a.y - acceleration.y) / seconds,
          (a.z - acceleration.z) / seconds);
    }
    acceleration.set(a.x, a.y, a.z);
    reportNanos = nanos;
  }

  void addTo(Vector position, long nanos) {
    double t = Nanos.toSeconds(nanos - reportNanos);
    double scale = t * t * t / 6;
    position.set(
        position.x + jerk.x * scale, position.y + jerk.y * scale, position.z + jerk.z * scale);
  }
}
