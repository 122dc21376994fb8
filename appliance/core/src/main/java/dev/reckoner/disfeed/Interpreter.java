package dev.reckoner.disfeed;

import dev.reckoner.dis.Pdu;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.interest.Interest;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.translate.FromHost;
import dev.reckoner.translate.ToHost;
import dev.reckoner.translate.Translation;
import dev.reckoner.world.Entity;
import dev.reckoner.world.Origin;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Stands before one host's {@link Sorter}, and applies its {@link Translation} if it has one. A PDU
 * takes the host's version before it is queued, so what cannot be expressed takes no room. It takes
 * the host's names only in the {@link Outbox}, so the queues know it by the LAN's, as all else
 * does.
 */
final class Interpreter {
  private final PoseStage stage;
  private final Origin host;
  private final Interest interest;
  private final Predicate<Emitter> wanted;
  private final Sorter sorter;
  private final Books books;
  private Translation translation = Translation.NONE;
  private @Nullable ToHost toHost;
  private @Nullable FromHost fromHost;
  private @Nullable Reminders reminders;

  Interpreter(
      PoseStage stage,
      Origin host,
      Interest interest,
      Predicate<Emitter> wanted,
      Sorter sorter,
      Books books) {
    this.stage = stage;
    this.host = host;
    this.interest = interest;
    this.wanted = wanted;
    this.sorter = sorter;
    this.books = books;
  }

  /** Returns whether anything has changed. */
  boolean reconfigure(Translation next) {
    if (next.equals(translation)) {
      return false;
    }
    translation = next;
    toHost =
        next.changesWhatHostGets()
            ? new ToHost(
                next,
                stage.table(),
                stage.emitters().table(),
                host,
                () -> books.count(HostFigure.PDUS_TRIMMED, 1))
            : null;
    fromHost = next.changesWhatHostSends() ? new FromHost(next) : null;
    if (!next.isForOldHost()) {
      reminders = null;
    } else if (reminders == null) {
      reminders =
          new Reminders(
              stage.emitters(),
              wanted,
              new KeptReceivers(stage.table(), interest, books),
              (data, at, length, nowNanos) -> addGenerated(Lane.NEWS, data, at, length, nowNanos));
    }
    return true;
  }

  @Nullable ToHost toHost() {
    return toHost;
  }

  @Nullable FromHost fromHost() {
    return fromHost;
  }

  /**
   * Takes what {@link DisFeed#pass} does, and returns how many of its PDUs the host can be sent. It
   * accounts for the others.
   */
  int admit(byte[] data, int at, int length, int attributeAt, int pdus, long nowNanos) {
    if (toHost == null) {
      return pdus;
    }
    if (reminders != null) {
      reminders.noteOffered(data, at, nowNanos);
    }
    int expressible = pdus;
    if (!toHost.canExpress(data, at, Pdu.length(data, at))) {
      expressible = 0;
    } else if (attributeAt >= 0
        && !toHost.canExpress(data, attributeAt, at + length - attributeAt)) {
      expressible--;
    }
    countInexpressible(pdus - expressible);
    return expressible;
  }

  private void countInexpressible(int pdus) {
    books.count(HostFigure.PDUS_FILTERED, pdus);
    books.count(HostFigure.PDUS_INEXPRESSIBLE, pdus);
  }

  /** As {@link Sorter#add}, for the PDUs that {@link #admit} has left. */
  @Nullable Lane add(byte[] data, int at, int length, int pdus, long nowNanos) {
    if (toHost == null || toHost.keepsVersion(Pdu.version(data, at))) {
      return sorter.add(data, at, length, pdus, nowNanos);
    }
    int bytes = toHost.changeVersionOnly(data, at, length, nowNanos);
    if (bytes == 0) {
      countInexpressible(pdus);
      return null;
    }
    Lane lane = sorter.add(toHost.written(), 0, bytes, pdus, nowNanos);
    if (lane != null && lane != Lane.REPEATS) {
      noteTold(toHost.written(), 0, nowNanos);
    }
    return lane;
  }

  /** As {@link Sorter#addGenerated}. */
  void addGenerated(Lane lane, byte[] data, int at, int length, long nowNanos) {
    if (toHost == null) {
      sorter.addGenerated(lane, data, at, length, nowNanos);
      return;
    }
    int bytes = toHost.changeVersionOnly(data, at, length, nowNanos);
    if (bytes > 0) {
      sorter.addGenerated(lane, toHost.written(), 0, bytes, nowNanos);
      noteTold(toHost.written(), 0, nowNanos);
    }
  }

  /** As {@link Reminders#noteTold}. */
  void noteTold(byte[] data, int at, long nowNanos) {
    if (reminders != null) {
      reminders.noteTold(data, at, nowNanos);
    }
  }

  /** As {@link Reminders#queueDue}. */
  void queueReminders(long heartbeatNanos, long frameNanos, long nowNanos) {
    if (reminders != null) {
      reminders.queueDue(heartbeatNanos, frameNanos, nowNanos);
    }
  }

  /** Whether an Update that deactivates this entity would not reach the host in pass-through. */
  boolean hidesUpdatesOf(Entity entity) {
    return toHost != null && toHost.lacksUpdatesOf(entity);
  }

  /** As {@link ToHost#describe}. */
  String describe(Entity entity) {
    return toHost == null ? "" : toHost.describe(entity);
  }
}
