package dev.reckoner.sim.faults;

import static dev.reckoner.metrics.CoreFigure.*;
import static java.util.Objects.requireNonNull;

import dev.reckoner.box.Box;
import dev.reckoner.dis.Defect;
import dev.reckoner.host.HostFeed;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The sums that hold at every moment, whatever a box is sent. */
public final class Ledger {
  private static final List<CoreFigure> FATES =
      List.of(
          PDUS_APPLIED,
          PDUS_PASSED,
          PDUS_LATE,
          PDUS_UNKNOWN_ENTITY,
          PDUS_TABLE_FULL,
          PDUS_WRONG_EXERCISE,
          PDUS_ECHOED,
          PDUS_MALFORMED);
  private static final List<CoreFigure> DEFECTS =
      Stream.of(Defect.values()).map(CoreFigure::of).toList();
  private static final List<HostFigure> HOST_FATES =
      List.of(
          HostFigure.PDUS_DELIVERED,
          HostFigure.PDUS_COALESCED,
          HostFigure.PDUS_FILTERED,
          HostFigure.PDUS_QUEUED,
          HostFigure.DROPPED_EVENTS,
          HostFigure.DROPPED_RADIO,
          HostFigure.DROPPED_EMISSIONS,
          HostFigure.DROPPED_OTHER);

  private Ledger() {}

  public static void check(Box box, long nowNanos) {
    FigureValues<CoreFigure> counters = box.counters();
    checkBox(counters::get, box.world().entities().size());
    for (HostFeed host : box.hosts()) {
      checkHost(host.name(), host.counters(nowNanos)::get);
    }
  }

  /** The same for the status of a live box. */
  public static void check(Map<String, Object> status) {
    ToLongFunction<String> figure =
        key -> ((Number) requireNonNull(status.get(key), key)).longValue();
    checkBox(counter -> figure.applyAsLong(counter.key()), figure.applyAsLong(ENTITIES.key()));
    String offered = HostFigure.PDUS_OFFERED.key();
    for (String key : status.keySet()) {
      if (key.endsWith(offered)) {
        String prefix = key.replace(offered, "");
        checkHost(prefix, counter -> figure.applyAsLong(prefix + counter.key()));
      }
    }
  }

  private static void checkBox(ToLongFunction<CoreFigure> figure, long entities) {
    long received = figure.applyAsLong(PDUS_RECEIVED) + figure.applyAsLong(PDUS_FROM_HOSTS);
    balance("the box", "PDUs received", received, FATES, figure);
    balance("the box", "malformed PDUs", figure.applyAsLong(PDUS_MALFORMED), DEFECTS, figure);
    balance(
        "the box",
        "entities removed",
        figure.applyAsLong(ENTITIES_CREATED) - entities,
        List.of(ENTITIES_DEACTIVATED, ENTITIES_TIMED_OUT),
        figure);
    long held = figure.applyAsLong(ENTITIES_HELD);
    if (held < 0 || held > entities) {
      throw new AssertionError(held + " of " + entities + " entities are held");
    }
  }

  private static void checkHost(String name, ToLongFunction<HostFigure> figure) {
    balance(name, "PDUs offered", figure.applyAsLong(HostFigure.PDUS_OFFERED), HOST_FATES, figure);
  }

  private static <F> void balance(
      String whose, String what, long total, List<F> parts, ToLongFunction<F> figure) {
    long sum = 0;
    long least = 0;
    for (F part : parts) {
      long value = figure.applyAsLong(part);
      sum += value;
      least = Math.min(least, value);
    }
    if (sum != total || least < 0) {
      throw new AssertionError(
          whose
              + " has "
              + total
              + " "
              + what
              + ", but "
              + parts.stream().map(part -> part + "=" + figure.applyAsLong(part)).toList());
    }
  }
}
