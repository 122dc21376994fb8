package dev.reckoner.sim.predict.simulation;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import dev.reckoner.sending.Reporter;
import dev.reckoner.sim.model.Trajectory;
import dev.reckoner.sim.model.TwoState;
import dev.reckoner.sim.predict.scenario.Scenario;
import dev.reckoner.sim.sender.EntityPdus;
import dev.reckoner.sim.sender.SendingEntity;
import dev.reckoner.world.WorldSettings;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One entity of a run. */
final class Member {
  private static final int NUMBERS_PER_APPLICATION = 60_000;
  private static final int DIS_VERSION = 7;

  /** Only an entity that moves has these. */
  record Mover(long key, Trajectory trajectory, SendingEntity sender, long timeoutNanos) {}

  final int index;
  final Simulator simulator;
  final @Nullable Mover mover;
  private final TwoState.@Nullable Source source;
  private final long joinsAtNanos;
  private boolean mustResend;
  Tally tally = newTally();
  private int sentInInterval;

  Member(int index, Simulator simulator, long joinsAtNanos, SplittableRandom random) {
    this.joinsAtNanos = joinsAtNanos;
    this.index = index;
    this.simulator = simulator;
    Scenario.Group group = simulator.group;
    if (group.model() instanceof Scenario.Moving model) {
      long key =
          EntityKey.of(
              1,
              group.site() + 1,
              1 + index / NUMBERS_PER_APPLICATION,
              1 + index % NUMBERS_PER_APPLICATION);
      byte[] pdu =
          EntityPdus.describe(DIS_VERSION, key, model.entityType(), 1, "E" + (index + 1), 0);
      Trajectory trajectory = model.trajectories().apply(random);
      Reporter reporter = new Reporter(model.thresholds(), random.nextDouble());
      mover =
          new Mover(
              key,
              trajectory,
              new SendingEntity(pdu, Member::timestamp, trajectory, model.algorithm(), reporter),
              Nanos.ofSeconds(
                  model.thresholds().heartbeatS() * WorldSettings.DEFAULT.timeoutMultiplier()));
      source = null;
    } else {
      mover = null;
      source = ((Scenario.Distribution) group.model()).rates().new Source(random);
    }
  }

  /** All the simulators of a run share one clock. */
  static int timestamp(long nanos) {
    return Timestamp.of(nanos, false);
  }

  private static Tally newTally() {
    Tally tally = new Tally();
    tally.entities = 1;
    return tally;
  }

  void startMeasuring() {
    tally = newTally();
    sentInInterval = 0;
  }

  /** Runs one frame, and returns the PDU that it sends, if any. */
  @Nullable Report frame(long nanos, SendingEntity.Scratch scratch) {
    if (nanos < joinsAtNanos) {
      return null;
    }
    tally.frames++;
    boolean sends =
        mover != null
            ? mover.sender().step(nanos, mustResend, scratch)
            : requireNonNull(source).sends(nanos, simulator.group.frameRateHz()) || mustResend;
    if (!sends) {
      return null;
    }
    mustResend = false;
    tally.sent++;
    sentInInterval++;
    return new Report(this, nanos, mover == null ? null : mover.sender().pdu().clone());
  }

  /** Its network gave up on a PDU, so the next frame sends another. */
  void resend() {
    mustResend = true;
  }

  void closeInterval(double seconds, long received) {
    tally.sendRate.accept(sentInInterval / seconds);
    tally.receiveRate.accept(received / seconds);
    sentInInterval = 0;
  }
}
