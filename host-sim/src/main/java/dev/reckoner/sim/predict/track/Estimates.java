package dev.reckoner.sim.predict.track;

import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Trig;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Fills in what a recording leaves out. */
final class Estimates {
  /** Slower than this, the direction of travel is noise. */
  private static final double LEAST_MPS = 0.05;

  private Estimates() {}

  /** Gives each sample the slope of the parabola through it and its two nearest neighbours. */
  static void velocities(List<Track.Sample> samples) {
    int last = samples.size() - 1;
    for (int i = 0; i <= last; i++) {
      int first = Math.max(Math.min(i - 1, last - 2), 0);
      Track.Sample a = samples.get(first);
      Track.Sample b = samples.get(first + 1);
      Vector velocity = slope(a, b, samples.get(i).state().velocity);
      if (last > 1) {
        Track.Sample c = samples.get(first + 2);
        Vector later = slope(b, c, new Vector());
        long nanos = samples.get(i).nanos();
        double share = (double) (nanos - a.nanos() + nanos - b.nanos()) / (c.nanos() - a.nanos());
        velocity.set(
            velocity.x + share * (later.x - velocity.x),
            velocity.y + share * (later.y - velocity.y),
            velocity.z + share * (later.z - velocity.z));
      }
    }
  }

  private static Vector slope(Track.Sample from, Track.Sample to, Vector into) {
    double seconds = Nanos.toSeconds(to.nanos() - from.nanos());
    Vector a = from.state().position;
    Vector b = to.state().position;
    return into.set((b.x - a.x) / seconds, (b.y - a.y) / seconds, (b.z - a.z) / seconds);
  }

  /**
   * Points each sample along its velocity, and at rest keeps its last direction. The two functions
   * give a sample's angles by its index, and a pitch of NaN follows the path too.
   */
  static void attitudes(
      List<Track.Sample> samples,
      IntToDoubleFunction pitchRadians,
      IntToDoubleFunction rollRadians) {
    LocalFrame place = new LocalFrame();
    Quaternion local = new Quaternion();
    double course = 0;
    double climb = 0;
    for (int i = 0; i < samples.size(); i++) {
      TrueState state = samples.get(i).state();
      place.setEcef(state.position.x, state.position.y, state.position.z);
      Vector v =
          place.toEastNorthUp(
              new Vector().set(state.velocity.x, state.velocity.y, state.velocity.z));
      double groundMps = Math.sqrt(v.x * v.x + v.y * v.y);
      if (groundMps > LEAST_MPS) {
        course = Trig.atan2(v.x, v.y);
        climb = Trig.atan2(v.z, groundMps);
      }
      double pitch = pitchRadians.applyAsDouble(i);
      local.setEuler(course, Double.isNaN(pitch) ? climb : pitch, rollRadians.applyAsDouble(i));
      state.attitude.setProduct(place.levelAttitude(state.attitude), local);
    }
  }
}
