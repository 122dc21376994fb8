package dev.reckoner.sim.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Bytes;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** The PDUs, other than states, that one host is owed: unchanged, once each and in order. */
final class Mail {
  private static final List<HostFigure> CLASSES =
      List.of(
          HostFigure.DROPPED_EVENTS,
          HostFigure.DROPPED_RADIO,
          HostFigure.DROPPED_EMISSIONS,
          HostFigure.DROPPED_OTHER);

  private static final class Letter {
    final byte[] pdu;
    boolean required;

    Letter(byte[] pdu, boolean required) {
      this.pdu = pdu;
      this.required = required;
    }
  }

  private final List<ArrayDeque<Letter>> owed =
      CLASSES.stream().map(unused -> new ArrayDeque<Letter>()).toList();
  private final long[] lost = new long[CLASSES.size()];
  private final long[] perhapsFiltered = new long[CLASSES.size()];

  /** An Attribute PDU waits in the queue of the PDU that it is coupled to. */
  static long serial(long count, int type) {
    return count * CLASSES.size() + CLASSES.indexOf(HostFigure.dropped(type));
  }

  private static int queueOf(byte[] pdu) {
    return (int) (Bytes.i64(pdu, Wire.SERIAL) % CLASSES.size());
  }

  /** A PDU that follows its entity's filter is not required, where that filter depends on time. */
  void owe(byte[] pdu, boolean required) {
    owed.get(queueOf(pdu)).add(new Letter(pdu, required));
  }

  void received(byte[] pdu) {

    ArrayDeque<Letter> queue = owed.get(queueOf(pdu));
    for (Letter letter; (letter = queue.poll()) != null; ) {
      if (Arrays.equals(letter.pdu, pdu)) {
        if (!letter.required) {
          // This may have been a later copy, with the first one filtered.
          queue.stream()
              .filter(copy -> Arrays.equals(copy.pdu, pdu))
              .forEach(copy -> copy.required = false);
        }
        return;
      }
      missed(letter);
    }
    throw new AssertionError(
        "a PDU came out of order, changed, twice or unwanted: "
            + HexFormat.of().formatHex(pdu, 0, 48));
  }

  private void missed(Letter letter) {
    (letter.required ? lost : perhapsFiltered)[queueOf(letter.pdu)]++;
  }

  /** Whether PDUs have neither come nor been counted as dropped. */
  boolean awaitsAny(FigureValues<HostFigure> counters) {
    return CLASSES.stream().anyMatch(queue -> missing(queue, true) > counters.get(queue));
  }

  /** Once the box's queues are empty, whatever has not come must have been counted. */
  void checkLosses(FigureValues<HostFigure> counters) {
    for (HostFigure queue : CLASSES) {
      long required = missing(queue, true);
      assertThat(counters.get(queue))
          .as("losses counted in class %s", queue)
          .isBetween(required, required + missing(queue, false));
    }
  }

  private long missing(HostFigure queue, boolean required) {
    return (required ? lost : perhapsFiltered)[CLASSES.indexOf(queue)]
        + owed.get(CLASSES.indexOf(queue)).stream()
            .filter(letter -> letter.required == required)
            .count();
  }
}
