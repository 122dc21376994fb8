package dev.reckoner.box;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.reckoning.DeadReckoner;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.testing.State;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Entities that report now and then, by every algorithm, in the places and attitudes where angles
 * misbehave: over the poles, across the date line, through vertical pitch and with angles that
 * wrap.
 */
public final class AwkwardFleet {
  private static final int ENTITIES = 120;

  private final SplittableRandom random;
  private final Box box;
  private final double[] reportsPerFrame = new double[ENTITIES];
  private final Motion motion = new Motion();
  private final Poses pose = new Poses(1);

  public AwkwardFleet(long seed, Box box) {
    random = new SplittableRandom(seed);
    this.box = box;
    Arrays.setAll(reportsPerFrame, unused -> oneOf(0.002, 0.004, 0.01, 0.03, 0.1, 0.5, 1));
  }

  /** Sends what is due in one frame. */
  public void report(long nowNanos) {
    for (int i = 0; i < ENTITIES; i++) {
      if (random.nextDouble() < reportsPerFrame[i] || nowNanos < Nanos.SECOND / 60) {
        byte[] pdu = state(i + 1, nowNanos).bytes();
        box.receiveFromLan(pdu, 0, pdu.length, Rig.SOURCE, nowNanos);
      }
    }
    if (random.nextInt(200) == 0) {
      byte[] order =
          random.nextBoolean()
              ? State.other(Pdu.START_RESUME, 44, "9:9:0", "1:1:65535")
              : State.other(Pdu.STOP_FREEZE, 40, "9:9:0", "1:1:" + random.nextInt(1, ENTITIES));
      box.receiveFromLan(order, 0, order.length, Rig.SOURCE, nowNanos);
    }
  }

  private State state(int number, long nowNanos) {
    State state = State.of(number).algorithm(random.nextInt(10)).stampS(Nanos.toSeconds(nowNanos));
    putRandom(state, EntityStatePdu.VELOCITY, oneOf(0, 10, 300, 300, 7000));
    putRandom(state, EntityStatePdu.ACCELERATION, oneOf(0, 1, 80));
    putRandom(state, EntityStatePdu.ANGULAR_VELOCITY, oneOf(0, 1e-4, 0.03, 0.3, 0.3, 2, 40));
    EntityTable table = box.world().entities();
    int slot = table.slotOf(EntityKey.of(1, 1, 1, number));
    if (slot >= 0 && random.nextInt(4) > 0) {
      correct(state, table.newView().moveTo(slot), nowNanos);
    } else {
      place(state);
    }
    if (number % 3 == 0) {
      // The same records often come again, which starts their movement afresh.
      state.part(4107, oneOf(3, -1)).part(4108, oneOf(0, 0.4, 0.4));
      if (random.nextInt(8) > 0) {
        state.part(3073, oneOf(0.9, 0.1, 2)).part(3074, oneOf(-0.5, 0.5));
      }
    }
    return switch (random.nextInt(40)) {
      case 0 -> state.deactivated();
      case 1 -> state.appearance(EntityStatePdu.FROZEN);
      default -> state;
    };
  }

  /** Puts the entity near its reckoned pose, so that a smoothed port has a gap to take up. */
  private void correct(State state, Entity entity, long nowNanos) {
    new DeadReckoner().reckon(entity.prepare(motion), nowNanos, pose);
    double gapM = oneOf(0, 0.01, 1, 25);
    double gapRad = oneOf(0, 1e-4, 0.05, 0.5);
    state.at(pose.x[0] + within(gapM), pose.y[0] + within(gapM), pose.z[0] + within(gapM));
    state.vector(
        EntityStatePdu.ORIENTATION,
        pose.psi[0] + within(gapRad),
        pose.theta[0] + within(gapRad),
        pose.phi[0] + within(gapRad));
  }

  private void place(State state) {
    double nearness = oneOf(0, 1e-4, 0.01, 1);
    double latitude = oneOf(within(90), 0, 90 - nearness, nearness - 90);
    double longitude = oneOf(within(180), 180 + within(nearness));
    Vector at =
        new LocalFrame()
            .setGeodetic(latitude, longitude, oneOf(0, 9000, 79_900, 2e7, -6.3e6))
            .origin;
    state.at(at.x, at.y, at.z);
    double steep = Math.PI / 2 - oneOf(0, 0.01, 0.11, 0.3);
    state.vector(
        EntityStatePdu.ORIENTATION,
        oneOf(within(7), Math.PI),
        oneOf(within(1.5), within(1.5), steep, -steep, 0),
        oneOf(within(7), Math.PI, 0));
  }

  private void putRandom(State state, int at, double most) {
    double sideways = oneOf(most, most, 0);
    state.vector(at, within(sideways), within(most), within(sideways));
  }

  private double within(double most) {
    return most * random.nextDouble(-1, 1);
  }

  private double oneOf(double... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
