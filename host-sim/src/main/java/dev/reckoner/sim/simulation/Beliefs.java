package dev.reckoner.sim.simulation;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.sim.model.TrueState;
import dev.reckoner.sim.scenario.Scenario;
import dev.reckoner.sim.sender.Deviation;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** One receiver's picture of every entity that moves, and a way to sample how wrong it is. */
final class Beliefs {
  /** How often each entity's error is sampled, on average. */
  static final double LOOKS_PER_SECOND = 10;

  /** Entities are looked at in runs, which the cache likes, from random starts, which are fair. */
  private static final int LOOKS_PER_RUN = 32;

  private final List<Member> movers;
  private final Scenario.ReceiverTime receiverTime;
  private final SplittableRandom random;
  private final Motion[] motions;
  private final long[] heardAtNanos;
  private final Kinematics report = new Kinematics();
  private final TrueState truth = new TrueState();
  private final Deviation deviation = new Deviation();
  private int cursor;
  private int looksLeft;

  Beliefs(List<Member> members, Scenario.ReceiverTime receiverTime, SplittableRandom random) {
    movers = members.stream().filter(member -> member.mover != null).toList();
    this.receiverTime = receiverTime;
    this.random = random;
    motions = Stream.generate(Motion::new).limit(members.size()).toArray(Motion[]::new);
    heardAtNanos = new long[members.size()];
    Arrays.fill(heardAtNanos, Nanos.NEVER);
  }

  void take(byte[] pdu, long nowNanos) {
    int index = Member.indexOf(EntityStatePdu.key(pdu, 0));
    long ageNanos =
        receiverTime == Scenario.ReceiverTime.ARRIVAL
            ? 0
            : Timestamp.nanosBetween(Pdu.timestamp(pdu, 0), Member.timestamp(nowNanos));
    EntityStatePdu.read(pdu, 0, report);
    motions[index].set(report, nowNanos - ageNanos);
    boolean removed = (EntityStatePdu.appearance(pdu, 0) & EntityStatePdu.DEACTIVATED) != 0;
    heardAtNanos[index] = removed ? Nanos.NEVER : nowNanos;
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
    long heardNanos = heardAtNanos[member.index];
    into.looks++;
    if (heardNanos == Nanos.NEVER || nowNanos - heardNanos > mover.timeoutNanos()) {
      into.unseen++;
    }
    // An entity that has timed out still counts, or silence would pass for accuracy.
    if (heardNanos != Nanos.NEVER) {
      into.add(
          deviation.measure(
              motions[member.index], nowNanos, mover.trajectory().at(nowNanos, truth)));
    }
  }
}
