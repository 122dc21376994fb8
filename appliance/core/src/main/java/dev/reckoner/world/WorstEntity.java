package dev.reckoner.world;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.metrics.Tenths;

/** The entity with the gravest fault among one sender's. */
final class WorstEntity {
  /** What an entity can do wrong. A jump's gravity is its metres, and these compare with that. */
  enum Fault {
    JUMP(0, "jumped"),
    LATE_HEARTBEAT(10, "missed a heartbeat"),
    REFUSED(100, "had a state refused"),
    MISTAKE(1000, "shows its sender's mistake"),
    CONFLICT(1e7, "is sent by two simulators");

    private final double gravity;
    private final String words;

    Fault(double gravity, String words) {
      this.gravity = gravity;
      this.words = words;
    }

    double gravity() {
      return gravity;
    }
  }

  /** A smaller jump is only rounding. */
  private static final double LEAST_GRAVITY = 0.05;

  private long key = EntityKey.NONE;
  private Fault fault = Fault.JUMP;
  private double gravity;
  private double toBeat = LEAST_GRAVITY;

  double gravityToBeat() {
    return toBeat;
  }

  void offer(long entityKey, Fault newFault, double newGravity) {
    if (newGravity > toBeat) {
      key = entityKey;
      fault = newFault;
      gravity = toBeat = newGravity;
    }
  }

  /** Lets a lesser fault that is newer take this one's place, and at last forgets it. */
  void fade(double shareKept) {
    toBeat *= shareKept;
    if (toBeat < LEAST_GRAVITY) {
      toBeat = LEAST_GRAVITY;
      key = EntityKey.NONE;
    }
  }

  String id() {
    return key == EntityKey.NONE ? "" : EntityKey.format(key);
  }

  String words() {
    if (key == EntityKey.NONE) {
      return "";
    }
    return fault == Fault.JUMP ? fault.words + " " + Tenths.of(gravity) + " m" : fault.words;
  }
}
