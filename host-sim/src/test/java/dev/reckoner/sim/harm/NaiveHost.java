package dev.reckoner.sim.harm;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** What any simulator does with DIS: it reckons from arrival time, and times entities out. */
final class NaiveHost {
  /** What the host believes of one entity. */
  record Belief(ByteBuffer full, Course path, int appearance, double timeoutS) {
    double heardAtS() {
      return path.atS();
    }
  }

  private final Map<Long, Belief> beliefs = new HashMap<>();

  void hear(ByteBuffer state, double nowS) {
    long key = Pdus.key(state);
    Belief old = belief(key, nowS);
    ByteBuffer full = Pdus.type(state) == Pdus.STATE ? state : old == null ? null : old.full();
    if (full == null || (Pdus.appearance(state) & Pdus.DEACTIVATED) != 0) {
      beliefs.remove(key);
      return;
    }
    Course path = Pdus.path(state, full, nowS);
    boolean parked = state.get(0) == 7 && path.speed() == 0;
    beliefs.put(key, new Belief(full, path, Pdus.appearance(state), parked ? 144 : 12));
  }

  /** An entity that the host sends itself is no remote one. */
  void forget(long key) {
    beliefs.remove(key);
  }

  void restart() {
    beliefs.clear();
  }

  Belief belief(long key, double nowS) {
    Belief belief = beliefs.get(key);
    return belief == null || isOver(belief, nowS) ? null : belief;
  }

  Map<Long, Belief> beliefs(double nowS) {
    beliefs.values().removeIf(belief -> isOver(belief, nowS));
    return beliefs;
  }

  private static boolean isOver(Belief belief, double nowS) {
    return nowS >= belief.heardAtS() + belief.timeoutS();
  }
}
