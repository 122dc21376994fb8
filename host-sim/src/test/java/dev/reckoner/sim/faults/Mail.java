package dev.reckoner.sim.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The PDUs, other than states, that one host is owed: unchanged, once each and in order. */
final class Mail {
  private static final List<HostFigure> LOSSES =
      List.of(
          HostFigure.DROPPED_EVENTS,
          HostFigure.DROPPED_RADIO,
          HostFigure.DROPPED_EMISSIONS,
          HostFigure.DROPPED_OTHER);

  /** What is promised of a PDU. */
  enum Kind {
    EVENT,
    VOICE,
    EMISSION,
    DATA_FOR_HOST,
    DATA,
    DATA_FOR_OTHERS
  }

  /** PDUs of one stream keep their order. Emissions do so for each entity, so it has their key. */
  record Stream(Kind kind, long key, HostFigure loss) {}

  static final class Letter {
    final byte[] pdu;
    final Stream stream;
    final long arrivedNanos;
    private boolean required;
    private boolean settled;

    Letter(byte[] pdu, Stream stream, boolean required, long arrivedNanos) {
      this.pdu = pdu;
      this.stream = stream;
      this.required = required;
      this.arrivedNanos = arrivedNanos;
    }
  }

  private final Map<List<Object>, ArrayDeque<Letter>> owed = new HashMap<>();
  private final Map<ByteBuffer, List<ArrayDeque<Letter>>> queuesOf = new HashMap<>();
  private final Map<Kind, ArrayDeque<Letter>> byKind = new EnumMap<>(Kind.class);
  private final List<Letter> missed = new ArrayList<>();

  /** A PDU that follows its entity's filter is not required, where that filter depends on time. */
  void owe(byte[] pdu, Stream stream, boolean required, long nowNanos) {
    Letter letter = new Letter(pdu, stream, required, nowNanos);
    ArrayDeque<Letter> queue =
        owed.computeIfAbsent(List.of(stream.kind, stream.key), unused -> new ArrayDeque<>());
    queue.add(letter);
    queuesOf.computeIfAbsent(ByteBuffer.wrap(pdu), unused -> new ArrayList<>()).add(queue);
    byKind.computeIfAbsent(stream.kind, unused -> new ArrayDeque<>()).add(letter);
  }

  Letter received(byte[] pdu) {
    List<ArrayDeque<Letter>> queues = queuesOf.getOrDefault(ByteBuffer.wrap(pdu), List.of());
    ArrayDeque<Letter> queue = queues.isEmpty() ? new ArrayDeque<>() : queues.remove(0);
    for (Letter letter; (letter = queue.poll()) != null; ) {
      letter.settled = true;
      if (Arrays.equals(letter.pdu, pdu)) {
        if (!letter.required) {
          // This may have been a later copy, with the first one filtered.
          queue.stream()
              .filter(copy -> Arrays.equals(copy.pdu, pdu))
              .forEach(copy -> copy.required = false);
        }
        return letter;
      }
      missed.add(letter);
    }
    throw new AssertionError(
        "a PDU came out of order, changed, twice or unwanted: "
            + HexFormat.of().formatHex(pdu, 0, 48));
  }

  /** When the oldest of this kind that the host must still get came, or {@link Nanos#NEVER}. */
  long awaitedSinceNanos(Kind kind) {
    ArrayDeque<Letter> letters = byKind.get(kind);
    for (; letters != null && !letters.isEmpty(); letters.remove()) {
      if (letters.element().required && !letters.element().settled) {
        return letters.element().arrivedNanos;
      }
    }
    return Nanos.NEVER;
  }

  /** Whether PDUs have neither come nor been counted as dropped. */
  boolean awaitsAny(FigureValues<HostFigure> counters) {
    return LOSSES.stream().anyMatch(loss -> missing(loss, true) > counters.get(loss));
  }

  /** Once the box's queues are empty, whatever has not come must have been counted. */
  void checkLosses(FigureValues<HostFigure> counters) {
    for (HostFigure loss : LOSSES) {
      long required = missing(loss, true);
      assertThat(counters.get(loss))
          .as("losses counted in %s", loss)
          .isBetween(required, required + missing(loss, false));
    }
  }

  private long missing(HostFigure loss, boolean required) {
    List<Letter> letters = new ArrayList<>(missed);
    owed.values().forEach(letters::addAll);
    return letters.stream()
        .filter(letter -> letter.stream.loss == loss && letter.required == required)
        .count();
  }
}
