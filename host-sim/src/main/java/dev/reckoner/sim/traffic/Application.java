package dev.reckoner.sim.traffic;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Timestamp;
import java.util.SplittableRandom;

/** One simulator on the network, with its own address and a clock that is set to nobody else's. */
final class Application {
  /** 198.51.100.0/24, which is reserved for documentation. */
  private static final int NETWORK = 0xC633_6400;

  private static final int PORT = 3000;
  private static final double MOST_DRIFT = 20e-6;

  final long endpoint;
  private final long clockOffsetNanos;
  private final double clockDrift;
  private int events;

  Application(int number, SplittableRandom random) {
    endpoint = endpoint(number);
    clockOffsetNanos = random.nextLong(Timestamp.HOUR_NANOS);
    clockDrift = random.nextDouble(-MOST_DRIFT, MOST_DRIFT);
  }

  static long endpoint(int number) {
    return Endpoint.of(NETWORK + number, PORT);
  }

  int timestamp(long nanos) {
    return Timestamp.of(clockOffsetNanos + nanos + (long) (nanos * clockDrift), false);
  }

  int nextEventNumber() {
    events = events % 0xFFFF + 1;
    return events;
  }
}
