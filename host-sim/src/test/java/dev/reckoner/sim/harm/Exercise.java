package dev.reckoner.sim.harm;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** One seeded exercise: some time of whatever real ones do, and then the silence after it. */
final class Exercise {
  private static final int LAN_SIMULATORS = 3;
  private static final int[] PAUSE_REASONS = {0, 1, 3, 4, 5};
  private static final int[] END_REASONS = {2, 6, 7, 8};

  final Set<Happening> happenings;
  final Site site;
  private final long seed;
  private final double actionS;
  private final SplittableRandom random;
  private final Timeline timeline = new Timeline();
  private final List<Simulator> simulators = new ArrayList<>();
  private final Simulator frameHost;
  private final Simulator disHost;
  private final Simulator manager;
  private final int exercises;
  private final Set<Integer> stopped = new HashSet<>();
  private double orderArrivesAtS;
  private int serial;

  Exercise(long seed, Set<Happening> happenings, double actionS) {
    this.seed = seed;
    this.actionS = actionS;
    this.happenings = happenings;
    random = new SplittableRandom(seed);
    site = new Site(timeline, happenings, random.split());
    exercises = happenings.contains(Happening.SEVERAL_EXERCISES) ? 2 : 1;
    for (int i = 0; i < LAN_SIMULATORS; i++) {
      simulators.add(simulator(Site.LAN + 10 + i, site::fromLan));
    }
    frameHost = simulator(Site.FRAME_HOST, site::fromFrameHost);
    disHost = simulator(Site.DIS_HOST, site::fromDisHost);
    simulators.addAll(List.of(frameHost, disHost));
    manager = simulator(Site.LAN + 20, order -> orderArrivesAtS = site.fromLan(order));
  }

  /** Each happening is in about half of the seeds. */
  static Set<Happening> drawn(long seed) {
    SplittableRandom random = new SplittableRandom(~seed);
    Set<Happening> drawn = EnumSet.allOf(Happening.class);
    drawn.removeIf(happening -> random.nextBoolean());
    return drawn;
  }

  private Simulator simulator(int address, Consumer<Datagram> wire) {
    return new Simulator(address, happenings, random.split(), () -> ++serial, wire);
  }

  void run() {
    for (Simulator simulator : simulators) {
      populate(simulator);
      timeline.at(random.nextDouble(Simulator.TICK_S), () -> tick(simulator));
    }
    for (double atS = 2; atS < actionS; atS += random.nextDouble(0.4, 2.5)) {
      timeline.at(atS, this::happen);
    }
    try {
      // Only a long silence shows what becomes of parked entities.
      timeline.runUntil(actionS + (random.nextInt(8) == 0 ? 160 : 15));
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          String.format(
              Locale.ROOT,
              "seed %d, at %.2f s: %s%nWith %s and %s. Run it alone with -Dharm.from=%d -Dharm.seeds=1",
              seed,
              timeline.nowS(),
              e.getMessage(),
              site.wiring,
              happenings,
              seed),
          e);
    }
  }

  private void tick(Simulator simulator) {
    if (timeline.nowS() >= actionS) {
      simulator.drop(vehicle -> true);
      return;
    }
    simulator.tick(timeline.nowS());
    timeline.after(Simulator.TICK_S, () -> tick(simulator));
  }

  /** The same IDs are used in each exercise, and again after a restart. */
  private void populate(Simulator simulator) {
    for (int exercise = 1; exercise <= exercises; exercise++) {
      for (int left = random.nextInt(1, 4); left > 0; left--) {
        bringOut(simulator, exercise);
      }
    }
  }

  private void bringOut(Simulator simulator, int exercise) {
    long key =
        (long) exercise << 48 | 1L << 32 | (simulator.address & 0xFFL) << 16 | random.nextInt(1, 6);
    boolean inUse =
        simulators.stream()
            .flatMap(each -> each.vehicles.stream())
            .anyMatch(vehicle -> vehicle.key == key);
    if (!inUse && !simulator.down && !stopped.contains(exercise)) {
      simulator.adopt(new Vehicle(key, random, timeline.nowS()));
    }
  }

  private <T> T anyOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void happen() {
    double nowS = timeline.nowS();
    Simulator simulator = anyOf(simulators);
    int exercise = random.nextInt(1, exercises + 1);
    if (simulator.down) {
      return;
    }
    if (stopped.contains(exercise) || simulator.vehicles.isEmpty() || random.nextInt(5) == 0) {
      bringOut(simulator, exercise);
      return;
    }
    Vehicle vehicle = anyOf(simulator.vehicles);
    Happening happening = happenings.isEmpty() ? Happening.JITTER : anyOf(List.copyOf(happenings));
    if (stopped.contains(vehicle.exercise())) {
      return;
    }
    switch (happening) {
      case HANDOVERS -> handOver(vehicle, simulator, anyOf(simulators));
      case CLASHES -> clash(vehicle, anyOf(simulators));
      case PAUSES, REPORTS_THROUGH_A_PAUSE -> pause(exercise);
      case ENDS_OF_RUNS -> endRun(exercise);
      case SEVERAL_CLOCKS -> simulator.moveToOtherClock(vehicle, nowS);
      case CLOCK_STEPS ->
          simulator.stepClock(
              random.nextDouble(-1, 1) * (random.nextInt(4) == 0 ? 600 : 0.25), nowS);
      case SENDER_RESTARTS -> restart(simulators.get(random.nextInt(LAN_SIMULATORS)), downS -> {});
      case HOST_RESTARTS -> restartAHost();
      case BOX_RESTARTS -> restartBox();
      default -> {
        if (random.nextInt(3) == 0) {
          simulator.deactivate(vehicle, nowS);
        }
      }
    }
  }

  private boolean canTake(Simulator simulator, Vehicle vehicle) {
    return !simulator.down && simulator.vehicles.stream().noneMatch(own -> own.key == vehicle.key);
  }

  /** With a Transfer Ownership PDU, with a deactivation, or with no word at all. */
  private void handOver(Vehicle vehicle, Simulator from, Simulator to) {
    if (!canTake(to, vehicle)) {
      return;
    }
    switch (random.nextInt(3)) {
      case 0 -> from.send(Pdus.transfer(vehicle.key, ++serial), timeline.nowS());
      case 1 -> from.deactivate(vehicle, timeline.nowS());
      default -> {}
    }
    from.vehicles.remove(vehicle);
    vehicle.gone = false;
    to.adopt(vehicle);
  }

  private void clash(Vehicle vehicle, Simulator other) {
    if (canTake(other, vehicle)) {
      Vehicle rival = new Vehicle(vehicle.key, random, timeline.nowS());
      vehicle.clashes = rival.clashes = true;
      other.adopt(rival);
    }
  }

  private void pause(int exercise) {
    boolean keepsTransmitting = random.nextInt(4) == 0;
    stopped.add(exercise);
    order(
        Pdus.STOP,
        exercise,
        PAUSE_REASONS[random.nextInt(PAUSE_REASONS.length)],
        keepsTransmitting,
        simulator -> simulator.setFrozen(exercise, true, keepsTransmitting, timeline.nowS()));
    boolean neverResumes = happenings.contains(Happening.ENDS_OF_RUNS) && random.nextInt(3) == 0;
    timeline.after(
        random.nextDouble(2, 25), neverResumes ? () -> endRun(exercise) : () -> resume(exercise));
  }

  private void resume(int exercise) {
    order(
        Pdus.START,
        exercise,
        0,
        false,
        simulator -> simulator.setFrozen(exercise, false, false, timeline.nowS()));
    timeline.at(orderArrivesAtS, () -> stopped.remove(exercise));
  }

  /** The simulators fall silent, and later begin another run. */
  private void endRun(int exercise) {
    stopped.add(exercise);
    order(
        Pdus.STOP,
        exercise,
        END_REASONS[random.nextInt(END_REASONS.length)],
        random.nextInt(4) == 0,
        simulator -> simulator.drop(vehicle -> simulator.obeys && vehicle.exercise() == exercise));
    timeline.after(
        random.nextDouble(2, 25),
        () -> {
          resume(exercise);
          timeline.at(orderArrivesAtS, () -> simulators.forEach(this::populate));
        });
  }

  /** Every simulator acts on an order at the moment that it arrives. */
  private void order(
      int type, int exercise, int reason, boolean keepsTransmitting, Consumer<Simulator> obey) {
    manager.send(Pdus.order(type, exercise, reason, keepsTransmitting, ++serial), timeline.nowS());
    timeline.at(orderArrivesAtS, () -> simulators.forEach(obey));
  }

  private void restartAHost() {
    if (site.isWhole()) {
      boolean frames = random.nextBoolean();
      restart(frames ? frameHost : disHost, frames ? site::restartFrameHost : site::restartDisHost);
    }
  }

  private void restart(Simulator simulator, DoubleConsumer cutOff) {
    if (simulator.down) {
      return;
    }
    double downS = random.nextDouble(0.5, 8);
    simulator.down = true;
    simulator.drop(vehicle -> true);
    cutOff.accept(downS);
    timeline.after(
        downS,
        () -> {
          simulator.comeUp();
          populate(simulator);
        });
  }

  private void restartBox() {
    if (site.isWhole()) {
      site.restartBox(random.nextDouble(0.5, 4));
    }
  }
}
