package dev.reckoner.sim.predict.scenario;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.model.Trajectory;
import dev.reckoner.sim.model.TwoState;
import dev.reckoner.sim.predict.network.Network;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * Everything that decides one run of the planner. Sites are referred to by their index.
 *
 * @param note what to bear in mind about the answer; empty for nothing
 */
public record Scenario(
    String title,
    String note,
    int seed,
    Timing timing,
    ReceiverTime receiverTime,
    List<Site> sites,
    List<Link> links,
    List<Group> groups,
    List<Host> hosts) {

  /**
   * What is measured when.
   *
   * @param seconds measured, after the warm-up
   * @param intervalS the time over which peak rates are counted
   * @param lateMs a PDU that spends longer than this in the network is late
   */
  public record Timing(
      double seconds, double warmUpS, double interimS, double intervalS, double lateMs) {}

  /** The moment from which a receiver reckons a report. */
  public enum ReceiverTime {
    TIMESTAMP,
    ARRIVAL
  }

  /** With {@code resend}, a sender learns when its interface drops a PDU, and sends afresh. */
  public record Site(String name, Network.Spec network, boolean resend) {}

  /** Carries traffic both ways, each with the whole bandwidth. */
  public record Link(int from, int to, Network.Spec network) {}

  /** Entities that are all alike. */
  public record Group(
      String name,
      int site,
      int count,
      int perSimulator,
      double frameRateHz,
      int packetBits,
      Model model) {
    public int simulators() {
      return (count + perSimulator - 1) / perSimulator;
    }
  }

  /** What decides when an entity sends. */
  public sealed interface Model {}

  /** The high-fidelity and recorded models, which move and dead-reckon. */
  public record Moving(
      Function<SplittableRandom, Trajectory> trajectories,
      long entityType,
      Algorithm algorithm,
      Thresholds thresholds)
      implements Model {}

  public record Distribution(TwoState rates) implements Model {}

  /** What a host reads. Only a box gives frames. */
  public enum Feed {
    DIS,
    FRAMES
  }

  /** A receiver that takes only so many packets a second, with or without a box in front. */
  public record Host(
      String name,
      int site,
      int maxPacketsPerSecond,
      int bufferPackets,
      double frameRateHz,
      boolean reckoner,
      Feed feed) {}

  /** Whether any entity has no position. */
  public boolean hasDistribution() {
    return groups.stream().anyMatch(group -> group.model() instanceof Distribution);
  }

  public int entities() {
    return groups.stream().mapToInt(Group::count).sum();
  }
}
