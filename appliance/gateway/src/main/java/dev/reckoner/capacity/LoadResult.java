package dev.reckoner.capacity;

import java.util.Optional;

/**
 * How a box fared under one workload.
 *
 * @param sentPercent of the PDUs that were due, those that the sender had time for
 * @param lostPdus sent and never received, from the first one on
 * @param hostsServed still connected at the end
 * @param busyPercent the share of the time that the box's thread ran
 * @param latePercent frames that were late, or that a host did not get
 * @param megabitsPerSecond to all the hosts, without packet headers
 */
public record LoadResult(
    Workload workload,
    double sentPercent,
    long lostPdus,
    long hostsServed,
    double busyPercent,
    double latePercent,
    double megabitsPerSecond) {

  // The levels at which the alarms for overload and for late frames clear.
  static final int MOST_BUSY_PERCENT = 70;
  static final int MOST_LATE_PERCENT = 5;

  /** What gigabit Ethernet carries in TCP. */
  private static final int CABLE_MEGABITS_PER_SECOND = 941;

  private static final int LEAST_SENT_PERCENT = 98;

  /** Why the workload was not carried; empty if it was. */
  public Optional<String> shortfall() {
    if (hostsServed < workload.hosts()) {
      return Optional.of("the box kept only " + hostsServed + " of the hosts");
    }
    if (lostPdus > 0) {
      return Optional.of("PDUs were lost");
    }
    if (busyPercent > MOST_BUSY_PERCENT) {
      return Optional.of("the box was " + (int) Math.ceil(busyPercent) + "% busy");
    }
    if (latePercent > MOST_LATE_PERCENT) {
      return Optional.of((int) Math.ceil(latePercent) + "% of frames were late");
    }
    if (megabitsPerSecond > CABLE_MEGABITS_PER_SECOND) {
      return Optional.of("the frames would overfill a gigabit cable");
    }
    if (sentPercent < LEAST_SENT_PERCENT) {
      return Optional.of("the sender could not keep up, though the box did");
    }
    return Optional.empty();
  }
}
