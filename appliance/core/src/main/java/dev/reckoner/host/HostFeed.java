package dev.reckoner.host;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.collections.SlotBytes;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.Pdu;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.feed.Removal;
import dev.reckoner.interest.Interest;
import dev.reckoner.interest.Verdict;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.Delays;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.metrics.HostNote;
import dev.reckoner.metrics.SentTraffic;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.translate.Translator;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.Origin;
import dev.reckoner.world.WorldListener;
import org.jspecify.annotations.Nullable;

/** What the two feeds share: a host's interest, and the account of every PDU offered to it. */
public abstract class HostFeed {
  /** A report has come that the host has not been shown. */
  protected static final byte UNSENT = 1;

  /** The first of the six bits in {@link #flags} that are free for a feed's own use. */
  protected static final int FIRST_FLAG = 2;

  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

  protected final EntityTable table;
  protected final Interest interest;
  protected final FigureValues<HostFigure> counters = new FigureValues<>(HostFigure.values());
  protected final SentTraffic sent = new SentTraffic(counters);
  protected final Delays delays = new Delays();

  /** By slot; 0 unless the entity is delivered. */
  protected final byte[] flags;

  private final String name;
  private final Origin origin;
  private final SlotBytes slotBytes;
  private final CatchUp catchUp;
  private long datagramsBefore;

  protected HostFeed(String name, Origin origin, PoseStage stage) {
    this.name = name;
    this.origin = origin;
    table = stage.table();
    slotBytes = stage.slotBytes();
    flags = slotBytes.borrow();
    interest =
        new Interest(
            stage,
            origin,
            counters,
            new Interest.Listener() {
              @Override
              public void entered(Entity entity, boolean wasHidden, long nowNanos) {
                catchUp.entered(entity.key(), wasHidden, queuedSinceNanos(nowNanos));
                changed(entity, WorldListener.DESCRIPTION | WorldListener.RECORDS, nowNanos);
              }

              @Override
              public void left(Entity entity, long nowNanos) {
                settleUnsent(entity.slot(), HostFigure.PDUS_FILTERED);
                drop(entity, Removal.FILTERED, nowNanos);
              }
            });
    catchUp = new CatchUp(table, stage.emitters(), interest, origin);
  }

  public final String name() {
    return name;
  }

  /** What marks this host's entities and PDUs as its own. */
  public final Origin origin() {
    return origin;
  }

  public final Interest interest() {
    return interest;
  }

  /** The gauge of the box that counts hosts of this kind. */
  public abstract CoreFigure countedIn();

  /** Gives back what the feed has borrowed. */
  public void close() {
    slotBytes.giveBack(flags);
    interest.close();
  }

  /** What puts the host's own datagrams into the LAN's terms; null if they are so already. */
  public @Nullable Translator fromHost() {
    return null;
  }

  /** A feed that can pass datagrams on as they came does so while this is on. */
  public void setPassThrough(boolean on) {}

  /** Takes a whole datagram, while pass-through is on. */
  public void forward(byte[] data, int at, int length, long nowNanos) {}

  /** Notes how many datagrams the LAN had carried before this host came. */
  public final void countWakeupsFrom(long lanDatagrams) {
    datagramsBefore = lanDatagrams;
  }

  public final long wakeupsSaved(long lanDatagrams) {
    return lanDatagrams - datagramsBefore - counters.get(HostFigure.PACKETS);
  }

  /** A delivered entity has been reported, has changed or has entered. */
  protected abstract void changed(Entity entity, int changes, long nowNanos);

  /** The host has sent a state of one of its own entities. */
  protected void ownReported(Entity entity, long nowNanos) {}

  /** A delivered entity is going. Returns true if that is queued for the host. */
  protected abstract boolean lost(Entity entity, Removal reason, long nowNanos);

  /**
   * Queues a wanted PDU, or a coupled pair whose Attribute starts at {@code attributeAt} (else -1).
   * The feed accounts for {@code pdus} of them as queued, delivered or dropped.
   */
  protected abstract void pass(
      byte[] data, int at, int length, int attributeAt, int pdus, long nowNanos);

  /** Takes a stray state, which means something only to a host that keeps its own table. */
  protected void offerStray(byte[] data, int at, int length, long nowNanos) {}

  /** Whether {@link #planFrame} has anything to do. */
  public abstract boolean hasFrameDue(long nowNanos);

  /** Decides what the host gets of a world that is up to date, and orders any poses for it. */
  public abstract void planFrame(long nowNanos);

  /** Sends what it can, and returns when it next has something to do. */
  public abstract long send(long nowNanos);

  /** As {@link WorldListener#updated}. */
  public final void updated(Entity entity, int changes, long nowNanos) {
    int slot = entity.slot();
    if ((changes & WorldListener.DESCRIPTION) != 0
        || ((changes & WorldListener.REPORTED) != 0 && interest.hasChangedWay(entity))) {
      interest.judge(entity, nowNanos);
    }
    boolean own = entity.isFrom(origin);
    interest.offerOwnship(entity, own, nowNanos);
    if (own) {
      if ((changes & WorldListener.REPORTED) != 0) {
        ownReported(entity, nowNanos);
      }
      return;
    }
    boolean delivered = interest.delivers(slot);
    if ((changes & WorldListener.REPORTED) != 0) {
      counters.increment(HostFigure.PDUS_OFFERED);
      if (!delivered) {
        counters.increment(HostFigure.PDUS_FILTERED);
      } else {
        counters.increment(isUnsent(slot) ? HostFigure.PDUS_COALESCED : HostFigure.PDUS_QUEUED);
        flags[slot] |= UNSENT;
      }
    }
    if (delivered) {
      changed(entity, changes, nowNanos);
    }
  }

  /** As {@link WorldListener#removed}. */
  public final void removed(Entity entity, boolean deactivated, long nowNanos) {
    boolean offered = deactivated && !entity.isFrom(origin);
    HostFigure outcome = HostFigure.PDUS_FILTERED;
    if (interest.delivers(entity.slot())) {
      settleUnsent(entity.slot(), HostFigure.PDUS_COALESCED);
      Removal reason =
          offered ? Removal.DEACTIVATED : deactivated ? Removal.FILTERED : Removal.TIMED_OUT;
      outcome = drop(entity, reason, nowNanos) ? HostFigure.PDUS_QUEUED : HostFigure.PDUS_COALESCED;
    }
    interest.remove(entity);
    if (offered) {
      counters.increment(HostFigure.PDUS_OFFERED);
      counters.increment(outcome);
    }
  }

  private boolean drop(Entity entity, Removal reason, long nowNanos) {
    boolean queued = lost(entity, reason, nowNanos);
    flags[entity.slot()] = 0;
    return queued;
  }

  /**
   * Offers a PDU that is not a state, any coupled pair as in {@link #pass}, or a stray state: an
   * Update or a deactivation of an entity that the box does not have.
   */
  public final void offer(byte[] data, int at, int length, int attributeAt, long nowNanos) {
    if (attributeAt < 0 && Pdu.isEntityState(Pdu.type(data, at))) {
      offerStray(data, at, length, nowNanos);
      return;
    }
    // The state of a coupled pair has been offered already, as an update.
    int pdus = attributeAt < 0 || Pdu.isEntityState(Pdu.type(data, at)) ? 1 : 2;
    counters.add(HostFigure.PDUS_OFFERED, pdus);
    // An Attribute PDU that follows is no part of what the first one says.
    int firstLength = attributeAt < 0 ? length : Pdu.length(data, at);
    interest.notice(data, at, firstLength, nowNanos);
    boolean wanted = interest.wants(data, at, firstLength);
    catchUp.noteOffered(Pdu.type(data, at), wanted);
    if (wanted) {
      pass(data, at, length, attributeAt, pdus, nowNanos);
    } else {
      counters.add(HostFigure.PDUS_FILTERED, pdus);
    }
  }

  /**
   * Shows all the current Transmitter, IFF, Emission and Designator state of one entity that this
   * host wants, as whole PDUs that last only for the call. The feed counts them as generated.
   */
  protected final void showStates(long entityKey, RecordQueue.Visitor visitor) {
    catchUp.showAllOf(entityKey, visitor);
  }

  /**
   * The same, less what has been given to {@link #pass} or shown since the entity came into view.
   * So it repeats nothing that the host has, or that is queued for it.
   */
  protected final void showMissedStates(long entityKey, RecordQueue.Visitor visitor) {
    catchUp.showMissedOf(entityKey, visitor);
  }

  /**
   * As {@link #showMissedStates}, for all that follows no delivered entity: radios of no entity or
   * of one that is out of view, and designators whose spot alone is in range.
   */
  protected final void showMissedLooseStates(RecordQueue.Visitor visitor) {
    catchUp.showMissedLoose(visitor);
  }

  /**
   * Shows what the host has missed of whatever has come into view since the last call, and at first
   * of everything. Past {@code mostBytes}, the rest waits for the next call.
   */
  protected final void showPendingStates(RecordQueue.Visitor visitor, int mostBytes) {
    catchUp.showPending(visitor, mostBytes);
  }

  /** Whether the host should have this emitter's state now. */
  protected final boolean wantsStateOf(Emitter emitter) {
    return catchUp.isWanted(emitter);
  }

  /** When the oldest PDU that still waits for the host came; now, if none does. */
  protected long queuedSinceNanos(long nowNanos) {
    return nowNanos;
  }

  /** Makes all state count as missed, for a host that has restarted or was out of reach. */
  protected final void forgetShownStates() {
    catchUp.forgetAll();
  }

  /** The first slot from {@code from} on that has any of the bits, or -1. */
  protected final int nextFlagged(int from, int bits) {
    for (int first = from; first < table.slotLimit(); first += Long.BYTES) {
      long found = flagged(first, bits);
      if (found != 0) {
        return slotOf(first, found);
      }
    }
    return -1;
  }

  /** Looks at eight slots at once, and returns one bit for each that has any of the bits. */
  protected final long flagged(int first, int bits) {
    long found = Long.reverseBytes(Bytes.i64(flags, first)) & (bits & 0x7F) * EACH_BYTE;
    return (found + 0x7F * EACH_BYTE) & EACH_BYTE << 7;
  }

  /** The lowest slot of those that {@link #flagged} found. */
  protected static int slotOf(int first, long found) {
    return first + Long.numberOfTrailingZeros(found) / Byte.SIZE;
  }

  private boolean isUnsent(int slot) {
    return (flags[slot] & UNSENT) != 0;
  }

  /** Accounts for the entity's waiting report, if it has one, and says whether it had. */
  protected final boolean settleUnsent(int slot, HostFigure outcome) {
    boolean unsent = isUnsent(slot);
    if (unsent) {
      flags[slot] &= ~UNSENT;
      settle(1, outcome);
    }
    return unsent;
  }

  /** Accounts for PDUs that were queued. */
  protected final void settle(int pdus, HostFigure outcome) {
    counters.add(HostFigure.PDUS_QUEUED, -pdus);
    counters.add(outcome, pdus);
  }

  /** The counters, with the gauges brought up to date. */
  public FigureValues<HostFigure> counters(long nowNanos) {
    counters.set(HostFigure.ENTITIES, interest.count(Verdict.DELIVERED));
    counters.set(HostFigure.ENTITIES_SHED, interest.count(Verdict.SHED));
    counters.set(HostFigure.THREATS, interest.threatCount());
    sent.updateGauges(nowNanos);
    delays.updateGauges(counters, nowNanos);
    counters.set(HostFigure.OWNSHIP_TO_NEAREST_M, interest.metresToNearest(nowNanos));
    return counters;
  }

  /** A figure in words; empty where there is nothing to say. */
  public final String note(HostNote note, long nowNanos) {
    return switch (note) {
      case PROGRAM -> program();
      case RANGES -> interest.ranges();
      case OWNSHIP -> interest.ownship().name();
      case OWNSHIP_PROBLEM -> interest.ownshipProblem();
      case SEND_PROBLEM -> sendProblem(nowNanos);
      case UNMAPPED_TYPES -> unmappedTypes(false);
      case UNMAPPED_OWN_TYPES -> unmappedTypes(true);
    };
  }

  /** What the host calls itself, or an empty string. */
  protected String program() {
    return "";
  }

  /** The types that the host got, or that it sent, which matched none of its rules. */
  protected String unmappedTypes(boolean own) {
    return "";
  }

  /** Why nothing reaches the host just now, or an empty string. */
  protected String sendProblem(long nowNanos) {
    return "";
  }

  /** Whether this host gets a live entity, or else the rule that stops it. */
  public Verdict verdict(int slot) {
    return interest.verdict(slot);
  }

  /** Whether this host gets a live entity and if not why not, for the operator. */
  public String explain(Entity entity, long nowNanos) {
    return interest.explain(entity, nowNanos);
  }

  /** The same for a radio's Signals. */
  public final String explain(Emitter radio, long nowNanos) {
    String problem = sendProblem(nowNanos);
    return interest.explain(radio) + (problem.isEmpty() ? "" : "; but unreachable: " + problem);
  }
}
