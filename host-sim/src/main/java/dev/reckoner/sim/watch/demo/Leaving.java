package dev.reckoner.sim.watch.demo;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.sim.traffic.ArrayStream;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Traffic that deactivates its platforms when it ends, as a well-behaved site does. */
final class Leaving extends ArrayStream {
  private static final long GAP_NANOS = 20_000;

  private final DatagramStream origin;
  private final Map<Long, byte[]> lastStates = new HashMap<>();
  private final Map<Long, Long> lastSentNanos = new HashMap<>();
  private @Nullable Iterator<byte[]> leaving;

  Leaving(DatagramStream origin) {
    this.origin = origin;
  }

  @Override
  public boolean next() {
    if (leaving == null) {
      if (origin.next()) {
        byte[] datagram = origin.copy();
        stepTo(datagram, origin.timeNanos(), origin.source());
        if (Pdu.type(datagram, 0) == Pdu.ENTITY_STATE) {
          lastStates.put(EntityStatePdu.key(datagram, 0), datagram);
          lastSentNanos.put(EntityStatePdu.key(datagram, 0), timeNanos());
        }
        return true;
      }
      leaving = lastStates.values().iterator();
    }
    if (!leaving.hasNext()) {
      return false;
    }
    byte[] datagram = leaving.next();
    EntityStatePdu.setAppearanceBits(datagram, 0, EntityStatePdu.DEACTIVATED);
    stepTo(datagram, timeNanos() + GAP_NANOS, source());
    long ageNanos =
        timeNanos() - requireNonNull(lastSentNanos.get(EntityStatePdu.key(datagram, 0)));
    Pdu.putTimestamp(datagram, 0, Timestamp.plus(Pdu.timestamp(datagram, 0), ageNanos));
    return true;
  }
}
