package dev.reckoner.recording;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.State;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded traffic with all that makes a world depend on its past. */
final class AwkwardExercise {
  static final long EPOCH_NANOS = 1_800_000_000 * Nanos.SECOND;
  static final double SPEED_M_PER_S = 100;

  /** A world looks for timeouts every 20 ms, so no PDU comes that soon after one. */
  private static final long TICK_NANOS = 70 * Nanos.MILLISECOND;

  private static final int ENTITIES = 8;
  private static final int TURRET = 4107;
  private static final int GUN = 4429;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Datagram(long nanos, long source, byte[] bytes) {}

  private final SplittableRandom random;
  private final long endNanos;
  private final List<Datagram> datagrams = new ArrayList<>();

  /** When the senders keep quiet, as from and until. */
  private final List<long[]> pauses = new ArrayList<>();

  AwkwardExercise(long seed) {
    random = new SplittableRandom(seed);
    endNanos = (random.nextInt(3) == 0 ? 9000 : 900) * Nanos.SECOND;
    for (long nanos = within(200); nanos < endNanos; nanos += within(pick(2, 30, 400))) {
      nanos = addStop(nanos);
    }
    for (int number = 1; number <= ENTITIES; number++) {
      addStates(number);
    }
    for (int left = 12; left > 0; left--) {
      // The last number is that of no entity.
      addEmitter(EntityKey.of(1, 1, 1, random.nextInt(1, ENTITIES + 2)), random.nextInt(5));
    }
    datagrams.sort(Comparator.comparingLong(Datagram::nanos));
  }

  /** In order, with some of those of one moment bundled. */
  List<Datagram> datagrams() {
    List<Datagram> bundled = new ArrayList<>();
    for (Datagram next : datagrams) {
      Datagram last = bundled.isEmpty() ? next : bundled.get(bundled.size() - 1);
      if (!bundled.isEmpty() && last.nanos == next.nanos && last.source == next.source) {
        bundled.set(
            bundled.size() - 1,
            new Datagram(last.nanos, last.source, State.join(last.bytes, next.bytes)));
      } else {
        bundled.add(next);
      }
    }
    return bundled;
  }

  private double pick(double... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private long within(double mostS) {
    return ticks(random.nextDouble(mostS));
  }

  private static long ticks(double seconds) {
    return (1 + Nanos.ofSeconds(seconds) / TICK_NANOS) * TICK_NANOS;
  }

  private void add(long nanos, int host, byte[] pdu) {
    datagrams.add(new Datagram(nanos, Endpoint.of(0x0A00_0001 + host, 3000), pdu));
  }

  private long addStop(long nanos) {
    String whom = random.nextBoolean() ? "65535:65535:65535" : "1:1:" + random.nextInt(ENTITIES);
    long delayNanos = random.nextInt(4) == 0 ? within(100) : 0;
    long untilNanos =
        nanos + delayNanos + within(endNanos > 1000 * Nanos.SECOND ? pick(50, 5000) : pick(2, 300));
    do {
      add(nanos, 0, order(Pdu.STOP_FREEZE, whom, nanos, delayNanos, 1));
      nanos += within(pick(2, 100));
    } while (nanos < untilNanos && random.nextBoolean());
    pauses.add(new long[] {nanos + delayNanos, untilNanos});
    switch (random.nextInt(6)) {
      case 0 -> add(untilNanos, 0, order(Pdu.STOP_FREEZE, whom, untilNanos, 0, 2));
      case 1 -> add(untilNanos, 0, order(Pdu.START_RESUME, "1:1:3", untilNanos, 0, 0));
      default -> add(untilNanos, 0, order(Pdu.START_RESUME, whom, untilNanos, 0, 0));
    }
    return untilNanos;
  }

  private static byte[] order(int type, String whom, long nanos, long delayNanos, int reason) {
    byte[] pdu = State.other(type, 44, "9:9:0", whom);
    Pdu.putTimestamp(pdu, 0, Timestamp.of(nanos, true));
    Bytes.putI32(pdu, 24, delayNanos == 0 ? 0 : 1);
    Bytes.putI32(pdu, 28, Timestamp.of(nanos + delayNanos - TICK_NANOS / 2, true));
    pdu[32] = (byte) reason;
    return pdu;
  }

  private boolean isPaused(long nanos) {
    return pauses.stream().anyMatch(pause -> nanos > pause[0] && nanos < pause[1]);
  }

  private void addStates(int number) {
    int version = random.nextInt(6, 8);
    int inPauses = random.nextInt(4);
    for (long nanos = within(20); nanos < endNanos; ) {
      // One spell of steady behaviour.
      boolean parked = random.nextInt(3) == 0;
      double everyS = parked && version == 7 ? pick(5, 60) : pick(0.5, 3, 5, 5, 11.5, 13);
      double updates = pick(0, 0, 0.7, 1);
      int host = random.nextInt(8) == 0 ? 1 : 0;
      int parts = random.nextInt(3);
      long untilNanos = nanos + within(everyS * pick(5, 80));
      for (boolean first = true; nanos < untilNanos; nanos += ticks(everyS), first = false) {
        boolean paused = isPaused(nanos) && inPauses > 0;
        State state = state(number, version, parked, nanos);
        if (paused && inPauses == 1) {
          state.appearance(EntityStatePdu.FROZEN);
        } else if (paused) {
          continue;
        }
        boolean update = random.nextDouble() < (first ? updates / 4 : updates);
        int named = update ? (parts == 2 ? random.nextInt(4) : parts) : 3;
        if ((named & 1) != 0) {
          state.part(TURRET, random.nextDouble()).part(TURRET + 1, 0.01);
        }
        if ((named & 2) != 0) {
          state.part(GUN, random.nextDouble());
        }
        add(nanos, host, update ? state.asUpdate() : state.bytes());
        addMishap(number, version, nanos, host, update);
      }
      if (random.nextInt(4) == 0) {
        State last = state(number, version, parked, nanos).deactivated();
        add(nanos, host, random.nextBoolean() ? last.bytes() : last.asUpdate());
      }
      nanos += within(pick(1, 1, 30, 300));
    }
  }

  private State state(int number, int version, boolean parked, long nanos) {
    double seconds = Nanos.toSeconds(nanos);
    return State.of(number)
        .version(version)
        .stampS(seconds + 1200)
        .marking("N" + random.nextInt(1000))
        .at(State.X0, parked ? number : seconds * SPEED_M_PER_S, random.nextDouble())
        .speed(parked ? 0 : SPEED_M_PER_S);
  }

  private void addMishap(int number, int version, long nanos, int host, boolean update) {
    if (random.nextInt(60) == 0) {
      State broken = state(number, version, false, nanos).speed(Double.NaN);
      add(nanos + TICK_NANOS, host, update ? broken.asUpdate() : broken.bytes());
    }
  }

  private void addEmitter(long owner, int kind) {
    boolean obeys = random.nextInt(4) > 0;
    int version = random.nextInt(4) == 0 ? 6 : 7;
    for (long nanos = within(60); nanos < endNanos; nanos += within(pick(5, 200, 600))) {
      double everyS = pick(0.7, 5, 10, 60);
      long shape = random.nextLong();
      for (int left = random.nextInt(1, 25); left > 0; left--, nanos += ticks(everyS)) {
        shape = random.nextInt(5) == 0 ? random.nextLong() : shape;
        if (!obeys || !isPaused(nanos)) {
          add(nanos, 0, emitter(owner, kind, version, new SplittableRandom(shape)));
        }
      }
    }
  }

  private byte[] emitter(long owner, int kind, int version, SplittableRandom shape) {
    int number = shape.nextInt(1, 3);
    float any = random.nextInt(30) == 0 ? Float.NaN : random.nextInt(1, 1000);
    return switch (kind) {
      case 0 -> TransmitterPdu.create(version, owner, number, TransmitterPdu.ON, 251_000_000, any);
      case 1 -> IffPdu.create(version, owner, number);
      case 2 -> DesignatorPdu.create(version, owner, 0, number, shape.nextInt(4) == 0 ? 0 : any);
      default ->
          shape.nextBoolean()
              ? EmissionPdu.create(version, owner, system(number, shape))
              : EmissionPdu.create(version, owner, system(1, shape), system(2, shape));
    };
  }

  private byte[] system(int number, SplittableRandom shape) {
    List<byte[]> beams = new ArrayList<>();
    for (int beam = 1; beam <= 3; beam++) {
      if (shape.nextBoolean()) {
        byte[] bytes = EmissionPdu.beam(beam, EmissionPdu.SEARCH, random.nextInt(1, 1000));
        bytes[EmissionPdu.BEAM_STATUS] =
            (byte) (shape.nextInt(5) == 0 ? EmissionPdu.DEACTIVATED : 0);
        beams.add(bytes);
      }
    }
    return EmissionPdu.system(number, 1, 1, beams.toArray(byte[][]::new));
  }
}
