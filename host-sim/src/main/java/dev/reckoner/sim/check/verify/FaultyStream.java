package dev.reckoner.sim.check.verify;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.sim.traffic.ArrayStream;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A stream as it comes out of a bad network. The same seed and faults give the same datagrams. */
public final class FaultyStream extends ArrayStream {
  private static final class InFlight {
    final byte[] bytes;
    final int length;
    final long source;
    final long arrivalNanos;
    final long order;

    InFlight(byte[] bytes, int length, long source, long arrivalNanos, long order) {
      this.bytes = bytes;
      this.length = length;
      this.source = source;
      this.arrivalNanos = arrivalNanos;
      this.order = order;
    }
  }

  private final DatagramStream clean;
  private final List<Fault> faults;
  private final SplittableRandom random;
  private final BitSet struck = new BitSet();
  private final PduCursor cursor = new PduCursor();
  private final PriorityQueue<InFlight> inFlight =
      new PriorityQueue<>(
          Comparator.<InFlight>comparingLong(datagram -> datagram.arrivalNanos)
              .thenComparingLong(datagram -> datagram.order));
  private Consumer<DatagramStream> onSend = datagram -> {};
  private boolean hasUnsent;
  private long launched;

  /** Takes over the clean stream, and reads its first datagram. */
  public FaultyStream(DatagramStream clean, List<Fault> faults, long seed) {
    this.clean = clean;
    this.faults = List.copyOf(faults);
    random = new SplittableRandom(seed);
    hasUnsent = clean.next();
  }

  /**
   * Shows the listener each clean datagram as it is sent: after this stream has given all that
   * arrives by then, and before anything that arrives later.
   */
  public void onSend(Consumer<DatagramStream> listener) {
    onSend = listener;
  }

  /** The faults that have yet to strike a datagram. */
  public List<Fault> idleFaults() {
    return IntStream.range(0, faults.size())
        .filter(i -> !struck.get(i))
        .mapToObj(faults::get)
        .toList();
  }

  @Override
  public boolean next() {
    while (hasUnsent
        && (inFlight.isEmpty() || clean.timeNanos() < inFlight.element().arrivalNanos)) {
      onSend.accept(clean);
      send(clean.copy(), clean.timeNanos());
      hasUnsent = clean.next();
    }
    if (inFlight.isEmpty()) {
      return false;
    }
    InFlight arrived = inFlight.remove();
    stepTo(arrived.bytes, arrived.length, arrived.arrivalNanos, arrived.source);
    return true;
  }

  private void send(byte[] bytes, long sentNanos) {
    int length = bytes.length;
    long arrivalNanos = sentNanos;
    long copyAfterNanos = -1;
    for (int i = 0; i < faults.size(); i++) {
      Fault fault = faults.get(i);
      if (!fault.covers(bytes, sentNanos)
          || (fault.kind() != Fault.Kind.CLOCK_SKEW && random.nextDouble() >= fault.share())) {
        continue;
      }
      struck.set(i);
      switch (fault.kind()) {
        case LOSS -> {
          return;
        }
        case DUPLICATION -> copyAfterNanos = fault.nanos();
        case TRUNCATION -> length = random.nextInt(Math.max(1, length));
        case REORDERING -> arrivalNanos += fault.nanos();
        case JITTER -> arrivalNanos += random.nextLong(fault.nanos() + 1);
        case CLOCK_STEP -> shiftStamps(bytes, fault.nanos());
        case CLOCK_SKEW ->
            shiftStamps(
                bytes,
                Math.round(
                    fault.share() * (Math.min(sentNanos, fault.untilNanos()) - fault.fromNanos())));
      }
    }
    inFlight.add(new InFlight(bytes, length, clean.source(), arrivalNanos, launched++));
    if (copyAfterNanos >= 0) {
      inFlight.add(
          new InFlight(bytes, length, clean.source(), arrivalNanos + copyAfterNanos, launched++));
    }
  }

  private void shiftStamps(byte[] bytes, long nanos) {
    for (cursor.reset(bytes, 0, bytes.length); cursor.next(); ) {
      if (cursor.defect() == null) {
        Pdu.putTimestamp(
            bytes, cursor.at(), Timestamp.plus(Pdu.timestamp(bytes, cursor.at()), nanos));
      }
    }
  }

  @Override
  public void close() {
    clean.close();
  }
}
