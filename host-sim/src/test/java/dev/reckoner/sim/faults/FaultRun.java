package dev.reckoner.sim.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.Config;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.check.verify.FaultyStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One seed of the fault simulation. Each chapter is a storm of faults, a recovery, and a steady
 * spell after which every host's picture must be right.
 */
final class FaultRun {
  private static final int STORM_S = 15;
  private static final int RECOVERY_S = 10;
  private static final int STEADY_S = 6;
  private static final int BACKLOG_S = 2;

  /**
   * An entity that has just crossed a filter's edge is still on its way, so there are more looks.
   */
  private static final int LOOKS = 30;

  private final long seed;
  private final Dice dice;
  private final List<Simulator> simulators = new ArrayList<>();
  private final List<Actor> actors;
  private final Site site;
  private String toml;
  private long plannedNanos;

  FaultRun(long seed) {
    this.seed = seed;
    dice = new Dice(seed);
    for (int host = 1; host <= Setups.HOSTS; host++) {
      simulators.add(new Simulator(EntityKey.of(1, 9, host, 0), 1, false, dice));
    }
    // Two senders have the same IDs, in different exercises.
    for (long key :
        new long[] {EntityKey.of(1, 1, 1, 0), EntityKey.of(2, 1, 1, 0), EntityKey.of(1, 2, 2, 0)}) {
      simulators.add(new Simulator(key, dice.from(3, 10), true, dice));
    }
    actors = simulators.stream().flatMap(simulator -> simulator.actors.stream()).toList();
    toml = Setups.draw(dice);
    site = new Site(Config.parse(toml), simulators);
  }

  /** Runs whole chapters for at least so long, and returns the box's last status. */
  Map<String, Object> run(long leastNanos) {
    try {
      do {
        chapter();
      } while (site.nowNanos() < leastNanos);
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          "seed %d failed at %.3f s: %s%nRun it alone with -Dfaults.from=%d -Dfaults.seeds=1. Settings:%n%s"
              .formatted(seed, Nanos.toSeconds(site.nowNanos()), e.getMessage(), seed, toml),
          e);
    }
    return site.box.status(site.nowNanos());
  }

  private void chapter() {
    PictureSink vanished = new PictureSink(picture -> {});
    HostFeed vanishedFeed =
        site.box.addFrameHost("vanished", FrameSettings.DEFAULT, vanished, site.nowNanos());
    site.changeAt(site.nowNanos(), () -> {});
    site.at(site.nowNanos() + Nanos.SECOND / 2, () -> vanished.setStalled(true));
    planUpsets();
    play(Phase.STORM, STORM_S);
    play(Phase.RECOVERY, RECOVERY_S);
    if (site.hosts.stream().anyMatch(host -> host.hasBacklog(site.nowNanos()))) {
      // A flood would take an hour to pass through the lowest cap.
      site.changeAt(site.nowNanos(), () -> reload(Setups.withHighCaps(toml)));
      play(Phase.RECOVERY, BACKLOG_S);
    }
    play(Phase.STEADY, STEADY_S);
    for (WatchedHost host : site.hosts) {
      host.checkLosses(site.nowNanos());
      checkPicture(host);
    }
    assertThat(vanished.abandonedBecause()).as("why the vanished host was dropped").isNotNull();
    site.box.removeHost(vanishedFeed);
  }

  private void checkPicture(WatchedHost host) {
    for (int look = 1; ; look++) {
      try {
        host.checkPicture(actors, site.nowNanos());
        return;
      } catch (AssertionError e) {
        boolean clocksKnown = simulators.stream().allMatch(Simulator::hasShownItsClock);
        if (look == LOOKS || (clocksKnown && !host.choosesByPlace())) {
          throw new AssertionError(
              "the picture of " + host.feed().name() + " is wrong: " + e.getMessage(), e);
        }
      }
      play(Phase.STEADY, 1);
    }
  }

  /** What hosts and operators do during the storm. */
  private void planUpsets() {
    for (int left = dice.from(0, 6); left > 0; left--) {
      long fromNanos = plannedNanos + dice.nanos(0, STORM_S);
      long untilNanos =
          Math.min(fromNanos + dice.nanos(0, 8), plannedNanos + STORM_S * Nanos.SECOND);
      WatchedFrameHost host = site.frameHosts.get(dice.from(0, 1));
      switch (dice.from(0, 5)) {
        case 0, 1 -> {
          site.at(fromNanos, () -> host.setStalled(true));
          site.changeAt(untilNanos, () -> host.setStalled(false));
        }
        case 2 -> site.changeAt(fromNanos, () -> host.reconnect(dice.chance(0.5)));
        case 3, 4 ->
            site.changeAt(fromNanos, () -> reload(dice.chance(0.3) ? toml : Setups.draw(dice)));
        default -> {
          site.changeAt(fromNanos, () -> site.box.setPassThrough(true));
          site.changeAt(untilNanos, () -> site.box.setPassThrough(false));
        }
      }
    }
  }

  private void reload(String newToml) {
    toml = newToml;
    site.reload(Config.parse(toml));
  }

  private void play(Phase phase, int seconds) {
    long fromNanos = plannedNanos;
    plannedNanos += seconds * Nanos.SECOND;
    Recording lan = new Recording();
    for (long tickNanos = fromNanos; tickNanos < plannedNanos; tickNanos += Simulator.TICK_NANOS) {
      for (int i = 0; i < simulators.size(); i++) {
        planTick(i, phase, lan, tickNanos + i * Simulator.TICK_NANOS / simulators.size());
      }
    }
    DatagramStream arrivals =
        phase == Phase.STORM
            ? new FaultyStream(lan, Weather.draw(dice, fromNanos, plannedNanos), dice.seed())
            : lan;
    while (arrivals.next()) {
      byte[] datagram = arrivals.copy();
      long source = arrivals.source();
      site.at(arrivals.timeNanos(), () -> site.receiveFromLan(datagram, source));
    }
    site.runUntil(plannedNanos);
  }

  private void planTick(int index, Phase phase, Recording lan, long nanos) {
    Simulator simulator = simulators.get(index);
    long target = actors.get(dice.from(0, actors.size() - 1)).key;
    for (byte[] datagram : simulator.tick(phase, target, nanos)) {
      if (index >= Setups.HOSTS) {
        lan.add(datagram, simulator.source(), nanos);
        continue;
      }
      site.at(nanos, () -> site.receiveFromHost(site.hosts.get(index), datagram));
      if (dice.chance(0.3)) {
        site.at(nanos + dice.nanos(0, dice.chance(0.9) ? 0.01 : 4), () -> site.echo(datagram));
      }
    }
    if (index < site.frameHosts.size() && dice.chance(0.6)) {
      long leadNanos = dice.nanos(0, 0.05);
      site.at(
          nanos,
          () -> {
            if (site.frameHosts.get(index).ask(leadNanos)) {
              site.wake();
            }
          });
    }
  }
}
