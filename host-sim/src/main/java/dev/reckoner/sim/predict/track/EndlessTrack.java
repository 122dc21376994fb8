package dev.reckoner.sim.predict.track;

import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.model.Leg;
import dev.reckoner.sim.model.Route;
import dev.reckoner.sim.model.Trajectory;
import java.util.SplittableRandom;

/**
 * A route played again and again. A smooth bridge leads from its end to its start, and each pass is
 * shifted to begin where the bridge ends, so that the seam is no jump for dead reckoning to report.
 */
public final class EndlessTrack {
  private static final double BRIDGE_S = 20;

  private final Route route;
  private final Leg bridge;
  private final Vector shift = new Vector();

  public EndlessTrack(Route route) {
    this.route = route;
    TrueState end = route.at(route.durationNanos(), new TrueState());
    TrueState start = route.at(0, new TrueState());
    double x = end.position.x + (end.velocity.x + start.velocity.x) * BRIDGE_S / 2;
    double y = end.position.y + (end.velocity.y + start.velocity.y) * BRIDGE_S / 2;
    double z = end.position.z + (end.velocity.z + start.velocity.z) * BRIDGE_S / 2;
    shift.set(x - start.position.x, y - start.position.y, z - start.position.z);
    start.position.set(x, y, z);
    bridge =
        new Leg()
            .set(
                end,
                route.durationNanos(),
                start,
                route.durationNanos() + Nanos.ofSeconds(BRIDGE_S));
  }

  /** The trajectory that begins at a random point of the route. */
  public Trajectory from(SplittableRandom random) {
    long startNanos = random.nextLong(route.durationNanos());
    return (nanos, into) -> at(startNanos + nanos, into);
  }

  private TrueState at(long nanos, TrueState into) {
    long passes = nanos / bridge.endNanos();
    long within = nanos % bridge.endNanos();
    Vector p = (within < bridge.startNanos() ? route : bridge).at(within, into).position;
    p.set(p.x + passes * shift.x, p.y + passes * shift.y, p.z + passes * shift.z);
    return into;
  }
}
