package dev.reckoner.sim.watch.demo;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.sim.traffic.ArrayStream;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Traffic as a bad simulator sends it: a clock at half speed, jumps, and PDUs cut short. */
final class Faults extends ArrayStream {
  private static final int CUT_ONE_IN = 5;
  private static final double MOST_JUMP_M = 60;

  private final DatagramStream origin;
  private final SplittableRandom random;

  Faults(DatagramStream origin, long seed) {
    this.origin = origin;
    random = new SplittableRandom(seed);
  }

  @Override
  public boolean next() {
    if (!origin.next()) {
      return false;
    }
    byte[] datagram = origin.copy();
    Pdu.putTimestamp(datagram, 0, Timestamp.of(origin.timeNanos() / 2, false));
    if (Pdu.type(datagram, 0) == Pdu.ENTITY_STATE) {
      double x = Bytes.f64(datagram, EntityStatePdu.LOCATION);
      Bytes.putF64(datagram, EntityStatePdu.LOCATION, x + random.nextDouble(MOST_JUMP_M));
    }
    if (random.nextInt(CUT_ONE_IN) == 0) {
      datagram = Arrays.copyOf(datagram, datagram.length / 2);
    }
    stepTo(datagram, origin.timeNanos(), origin.source());
    return true;
  }
}
