package dev.reckoner.publish;

import static dev.reckoner.frame.PublishFormat.GIVES_ACCELERATION;
import static dev.reckoner.frame.PublishFormat.GIVES_ANGULAR_VELOCITY;
import static dev.reckoner.frame.PublishFormat.GIVES_VELOCITY;

import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;

/**
 * Finds the rates that a host does not give for one entity. Each pose is only noted; the fitting
 * waits until a report needs it.
 */
final class RateEstimator {
  /** Up to escape velocity, and 3 g. */
  private static final Trend.Habit POSITION = new Trend.Habit(12_000, 30);

  private static final Trend.Habit VELOCITY = new Trend.Habit(1000, 100);
  private static final Trend.Habit TURN = new Trend.Habit(30, 10);

  /** Of the velocity if the host gives that, and otherwise of the position. */
  private final Trend path = new Trend(POSITION);

  /** Of {@link #turned}. */
  private final Trend turn = new Trend(TURN);

  /** The sum of the turns from each pose to the next, about the entity's own axes. */
  private final Vector turned = new Vector();

  private int given;

  void reset() {
    path.reset(path.habit());
    turn.reset(TURN);
  }

  /**
   * Notes a pose that came {@code stepS} after {@code last}.
   *
   * @param newGiven the rates that it has, as in {@link PublishFormat#POSE_GIVEN}
   */
  void add(double stepS, TrueState last, TrueState pose, int newGiven, Workspace work) {
    int changed = given ^ newGiven;
    given = newGiven;
    if ((changed & (GIVES_VELOCITY | GIVES_ACCELERATION)) != 0) {
      path.reset(gives(GIVES_VELOCITY) ? VELOCITY : POSITION);
    }
    if ((changed & GIVES_ANGULAR_VELOCITY) != 0) {
      turn.reset(TURN);
    }
    if (!gives(GIVES_VELOCITY | GIVES_ACCELERATION)) {
      path.add(stepS, gives(GIVES_VELOCITY) ? pose.velocity : pose.position, work.fit);
    }
    if (!gives(GIVES_ANGULAR_VELOCITY)) {
      // Rounding would find a turn between two equal attitudes.
      if (last.attitude.roughAngleTo(pose.attitude) > 0) {
        Quaternion step = work.turn.set(last.attitude).invert();
        turned.addScaled(step.setProduct(step, pose.attitude).rotationVector(work.vector), 1);
      }
      turn.add(stepS, turned, work.fit);
    }
  }

  /** Fills in the rates that the last pose lacked. */
  void complete(TrueState pose, ParabolaFit fit) {
    if (!gives(GIVES_VELOCITY)) {
      pose.velocity.set(path.fit(fit).rate);
    }
    if (!gives(GIVES_ACCELERATION)) {
      pose.acceleration.set(gives(GIVES_VELOCITY) ? path.fit(fit).rate : fit.bend);
    }
    if (!gives(GIVES_ANGULAR_VELOCITY)) {
      pose.angularVelocity.set(turn.fit(fit).rate);
    }
  }

  private boolean gives(int rates) {
    return (given & rates) == rates;
  }
}
