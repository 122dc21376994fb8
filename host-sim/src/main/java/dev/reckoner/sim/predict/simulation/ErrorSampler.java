package dev.reckoner.sim.predict.simulation;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.sending.Deviation;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.hostmodel.DisHostModel;
import dev.reckoner.sim.model.Trajectory;
import dev.reckoner.sim.predict.scenario.Scenario;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Samples how wrong one receiver's picture of the entities that move is. */
final class ErrorSampler {
  /** How often each entity's error is sampled, on average. */
  static final double LOOKS_PER_SECOND = 10;

  /** Entities are looked at in runs, which the cache likes, from random starts, which are fair. */
  private static final int LOOKS_PER_RUN = 32;

  private final List<Member> movers;
  private final Scenario.ReceiverTime receiverTime;
  private final SplittableRandom random;
  private final DisHostModel host = new DisHostModel();

  /** By the member's index, which keeps a run of looks close together in memory. */
  private final DisHostModel.Belief[] beliefs;

  private final TrueState truth = new TrueState();
  private final Deviation deviation = new Deviation();
  private int cursor;
  private int looksLeft;

  ErrorSampler(List<Member> members, Scenario.ReceiverTime receiverTime, SplittableRandom random) {
    movers = members.stream().filter(member -> member.mover != null).toList();
    this.receiverTime = receiverTime;
    this.random = random;
    beliefs = new DisHostModel.Belief[members.size()];
    movers.forEach(
        member -> beliefs[member.index] = host.about(requireNonNull(member.mover).key()));
  }

  void take(byte[] pdu, long nowNanos) {

    long ageNanos =
        receiverTime == Scenario.ReceiverTime.ARRIVAL
            ? 0
            : Timestamp.nanosBetween(Pdu.timestamp(pdu, 0), Member.timestamp(nowNanos));
    host.take(pdu, 0, nowNanos - ageNanos, nowNanos);
  }

  int movers() {
    return movers.size();
  }

  /** The next entity to look at. There must be some {@link #movers}. */
  Member pick() {
    if (looksLeft-- == 0) {
      looksLeft = LOOKS_PER_RUN - 1;
      cursor = random.nextInt(movers.size());
    }
    cursor = cursor + 1 == movers.size() ? 0 : cursor + 1;
    return movers.get(cursor);
  }

  void look(Member member, long nowNanos, Errors into) {
    Member.Mover mover = requireNonNull(member.mover);
    DisHostModel.Belief belief = beliefs[member.index];
    boolean seen = belief.isKnown() && nowNanos - belief.heardAtNanos() <= mover.timeoutNanos();
    judge(member, belief.isKnown() ? belief.motion() : null, seen, nowNanos, into);
  }

  /** Adds one look by a receiver that has this belief about the entity, or none. */
  void judge(Member member, @Nullable Motion belief, boolean seen, long nowNanos, Errors into) {
    into.looks++;
    into.unseen += seen ? 0 : 1;
    // An entity that has timed out still counts, or silence would pass for accuracy.
    if (belief != null) {
      Trajectory trajectory = requireNonNull(member.mover).trajectory();
      into.add(deviation.measure(belief, nowNanos, trajectory.at(nowNanos, truth)));
    }
  }
}
