package dev.reckoner.sim.demo;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Traffic that deactivates its platforms when it ends, as a well-behaved site does. */
final class Leaving extends Relay {
  private static final long GAP_NANOS = 20_000;

  private final Map<Long, byte[]> lastStates = new HashMap<>();
  private final Map<Long, Long> lastSentNanos = new HashMap<>();
  private @Nullable Iterator<byte[]> leaving;

  Leaving(DatagramStream origin) {
    super(origin);
  }

  @Override
  public boolean next() {
    if (leaving == null) {
      if (super.next()) {
        if (Pdu.type(datagram, 0) == Pdu.ENTITY_STATE) {
          lastStates.put(EntityStatePdu.key(datagram, 0), datagram);
          lastSentNanos.put(EntityStatePdu.key(datagram, 0), timeNanos);
        }
        return true;
      }
      leaving = lastStates.values().iterator();
    }
    if (!leaving.hasNext()) {
      return false;
    }
    datagram = leaving.next();
    EntityStatePdu.setAppearanceBits(datagram, 0, EntityStatePdu.DEACTIVATED);
    timeNanos += GAP_NANOS;
    long ageNanos = timeNanos - requireNonNull(lastSentNanos.get(EntityStatePdu.key(datagram, 0)));
    Pdu.putTimestamp(datagram, 0, Timestamp.plus(Pdu.timestamp(datagram, 0), ageNanos));
    return true;
  }
}
