package dev.reckoner.sim.harm;

import dev.reckoner.sim.harm.Datagram.Meant;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Predicate;

/** One sending program, on the LAN or behind the box, with its library's quirks and its clocks. */
final class Simulator {
  static final double TICK_S = 0.05;

  /**
   * After this long, a state that is stamped earlier than the last cannot be taken for a late one.
   */
  private static final double QUIET_S = 0.35;

  private static final int WHOLE_BUFFER_BYTES = 1500;

  final int address;
  final List<Vehicle> vehicles = new ArrayList<>();

  /** Whether it takes notice of a Stop at all. */
  final boolean obeys;

  boolean down;

  private final SplittableRandom random;
  private final IntSupplier serials;
  private final Consumer<Datagram> wire;
  private final int version;
  private final boolean lengthZero;
  private final boolean sendsWholeBuffer;
  private final boolean doubles;
  private final boolean versionOne;
  private final boolean reportsThroughAPause;
  private final boolean sendsUpdates;
  private final boolean bundles;
  private final boolean absolute;
  private final double drift;
  private final double[] clockOffsetsS = new double[2];
  private final Set<Integer> silencedExercises = new HashSet<>();
  private final List<Meant> outgoing = new ArrayList<>();
  private double removedAtS = -QUIET_S;
  private int port = 40_000;

  Simulator(
      int address,
      Set<Happening> happenings,
      SplittableRandom random,
      IntSupplier serials,
      Consumer<Datagram> wire) {
    this.address = address;
    this.random = random;
    this.serials = serials;
    this.wire = wire;
    doubles = happenings.contains(Happening.PARTS_AS_DOUBLES) && random.nextBoolean();
    version = doubles ? 6 : random.nextInt(6, 8);
    lengthZero = happenings.contains(Happening.LENGTH_ZERO) && random.nextBoolean();
    sendsWholeBuffer = lengthZero && random.nextBoolean();
    versionOne = happenings.contains(Happening.VERSION_ONE) && random.nextBoolean();
    reportsThroughAPause =
        happenings.contains(Happening.REPORTS_THROUGH_A_PAUSE) && random.nextBoolean();
    obeys = random.nextInt(6) > 0;
    sendsUpdates = random.nextInt(3) == 0;
    bundles = random.nextInt(3) == 0;
    absolute = random.nextBoolean();
    drift = random.nextDouble(-1e-4, 1e-4);
    setClocks();
  }

  /** Clocks that are roughly synchronised are the hard case, since they all look usable. */
  private void setClocks() {
    clockOffsetsS[0] =
        random.nextInt(3) == 0 ? random.nextDouble(3600) : 3570 + random.nextDouble(0.2);
    clockOffsetsS[1] = clockOffsetsS[0] + random.nextDouble(-0.3, 0.3);
  }

  void adopt(Vehicle vehicle) {
    vehicle.reported = null;
    vehicles.add(vehicle);
  }

  void deactivate(Vehicle vehicle, double nowS) {
    report(vehicle, vehicle.appearance | Pdus.DEACTIVATED, nowS);
    vehicles.remove(vehicle);
    vehicle.gone = true;
    removedAtS = nowS;
    flush();
  }

  /** Loses the vehicles that pass the test, and says nothing. */
  void drop(Predicate<Vehicle> which) {
    vehicles.stream().filter(which).forEach(vehicle -> vehicle.gone = true);
    vehicles.removeIf(which);
  }

  void comeUp() {
    down = false;
    port++;
    setClocks();
  }

  void setFrozen(int exercise, boolean frozen, boolean keepsTransmitting, double nowS) {
    for (Vehicle vehicle : vehicles) {
      if (obeys && vehicle.exercise() == exercise) {
        vehicle.setFrozen(frozen, nowS);
      }
    }
    if (frozen && obeys && !keepsTransmitting && !reportsThroughAPause) {
      silencedExercises.add(exercise);
    } else {
      silencedExercises.remove(exercise);
    }
  }

  void stepClock(double byS, double nowS) {
    if (nowS - removedAtS > QUIET_S
        && vehicles.stream().allMatch(vehicle -> mayChangeClock(vehicle, nowS))) {
      clockOffsetsS[0] += byS;
    }
  }

  void moveToOtherClock(Vehicle vehicle, double nowS) {
    if (mayChangeClock(vehicle, nowS)) {
      vehicle.clock ^= 1;
    }
  }

  /** Only a fast entity's position shows whether a state with an earlier stamp is really older. */
  private static boolean mayChangeClock(Vehicle vehicle, double nowS) {
    return vehicle.reported == null
        || nowS - vehicle.reported.atS() > QUIET_S
        || (vehicle.isFast() && vehicle.reported.speed() > 50 && !vehicle.isFrozen());
  }

  void tick(double nowS) {
    for (Vehicle vehicle : vehicles) {
      if (silencedExercises.contains(vehicle.exercise())) {
        continue;
      }
      if (random.nextInt(80) == 0) {
        vehicle.manoeuvre(random, nowS);
      }
      if (random.nextInt(600) == 0) {
        vehicle.appearance ^= 8;
      }
      int appearance = vehicle.appearance | (vehicle.isFrozen() ? Pdus.FROZEN : 0);
      if (isDue(vehicle, appearance, nowS)) {
        report(vehicle, appearance, nowS);
      }
      if (random.nextInt(100) == 0) {
        queue(Pdus.other(vehicle.key, serials.getAsInt(), random), null, 0, nowS);
      }
    }
    flush();
  }

  private boolean isDue(Vehicle vehicle, int appearance, double nowS) {
    if (vehicle.reported == null || appearance != vehicle.reportedAppearance) {
      return true;
    }
    Course truth = vehicle.at(nowS);
    Course believed = vehicle.reported.at(nowS);
    boolean parked = version == 7 && vehicle.reported.speed() == 0;
    return nowS - vehicle.reported.atS() >= (parked ? 60 : 5)
        || truth.metresFrom(believed) > 1
        || truth.radiansFrom(believed) > 0.05;
  }

  private void report(Vehicle vehicle, int appearance, double nowS) {
    boolean full =
        !sendsUpdates
            || vehicle.algorithm != 2
            || vehicle.reported == null
            || nowS - vehicle.describedAtS > 10
            || vehicle.clashes;
    vehicle.reported = vehicle.at(nowS).by(vehicle.algorithm);
    vehicle.reportedAppearance = appearance;
    vehicle.describedAtS = full ? nowS : vehicle.describedAtS;
    queue(
        Pdus.state(vehicle, vehicle.reported, appearance, full, doubles),
        vehicle,
        vehicle.clock,
        nowS);
  }

  void send(ByteBuffer pdu, double nowS) {
    queue(pdu, null, 0, nowS);
    flush();
  }

  private void queue(ByteBuffer pdu, Vehicle vehicle, int clock, double nowS) {
    double pastTheHourS = (nowS * (1 + drift) + clockOffsetsS[clock] + 7200) % 3600;
    pdu.put(0, (byte) (versionOne && Pdus.type(pdu) == Pdus.DETONATION ? 1 : version));
    pdu.putInt(4, (int) (pastTheHourS / 3600 * 0x1p31) << 1 | (absolute ? 1 : 0));
    outgoing.add(new Meant(pdu, vehicle));
    if (!bundles) {
      flush();
    }
  }

  private void flush() {
    if (outgoing.isEmpty()) {
      return;
    }
    int length = outgoing.stream().mapToInt(meant -> meant.pdu().limit()).sum();
    ByteBuffer bytes =
        ByteBuffer.allocate(Math.max(length, sendsWholeBuffer ? WHOLE_BUFFER_BYTES : 0));
    for (Meant meant : outgoing) {
      int at = bytes.position();
      bytes.put(meant.pdu().duplicate());
      if (lengthZero) {
        bytes.putShort(at + 8, (short) 0);
      }
    }
    Datagram datagram = new Datagram(bytes.array(), address, port, List.copyOf(outgoing));
    outgoing.clear();
    wire.accept(datagram);
  }
}
