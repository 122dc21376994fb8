package dev.reckoner.world;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.FreezeOrder;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Quirk;
import dev.reckoner.emitters.Emitters;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every entity, emitter and sender, kept up to date from their PDUs. */
public final class World {
  /** Between frames, timeouts are looked for no more often than this. */
  private static final long SWEEP_NANOS = 20 * Nanos.MILLISECOND;

  private static final int TRANSFERRED_ENTITY = 30;

  private final EntityTable table;
  private final SenderTable senders = new SenderTable();
  private final TypeRates types = new TypeRates();
  private final History history = new History();
  private final Emitters emitters;
  private final Scorekeeper scorekeeper;
  private final Lifetimes lifetimes;
  private final Reports reports;
  private long advancedAtNanos;
  private long agedAtNanos;
  private long utcOffsetNanos;

  public World(WorldSettings settings, FigureValues<CoreFigure> counters, WorldListener listener) {
    table = new EntityTable(settings.maxEntities());
    emitters = new Emitters(counters);
    scorekeeper = new Scorekeeper(table, senders, history, counters);
    scorekeeper.setKeepsScore(settings.scorecard());
    lifetimes = new Lifetimes(settings, table, emitters, senders, history, counters, listener);
    reports =
        new Reports(settings, table, senders, history, scorekeeper, lifetimes, counters, listener);
  }

  /** New rules apply to each entity from its next report. The table keeps its size. */
  public void reconfigure(WorldSettings newSettings) {
    scorekeeper.setKeepsScore(newSettings.scorecard());
    senders.forgetExclusions();
    lifetimes.reconfigure(newSettings);
    reports.reconfigure(newSettings);
  }

  public EntityTable entities() {
    return table;
  }

  public Emitters emitters() {
    return emitters;
  }

  public SenderTable senders() {
    return senders;
  }

  public TypeRates types() {
    return types;
  }

  public Scorekeeper scorekeeper() {
    return scorekeeper;
  }

  public History history() {
    return history;
  }

  /** UTC, in nanoseconds since 1970, less the world's own time. */
  public long utcOffsetNanos() {
    return utcOffsetNanos;
  }

  public void setUtcOffsetNanos(long nanos) {
    utcOffsetNanos = nanos;
  }

  /** Carries out every timeout and order that is due. */
  public void advance(long nowNanos) {
    advancedAtNanos = nowNanos;
    lifetimes.advance(nowNanos);
    if (nowNanos - agedAtNanos >= Nanos.SECOND) {
      double seconds = Nanos.toSeconds(nowNanos - agedAtNanos);
      agedAtNanos = nowNanos;
      senders.age(seconds, nowNanos);
      types.age(seconds);
    }
  }

  /** As {@link #advance}, but cheap enough to call for each datagram. */
  public void keepUp(long nowNanos) {
    if (nowNanos - advancedAtNanos >= SWEEP_NANOS) {
      advance(nowNanos);
    }
  }

  /** Gives one origin's entities to another, and shows each to the onlooker. No listener hears. */
  public void transfer(Origin from, Origin to, Consumer<Entity> onlooker) {
    emitters.transfer(from.id(), to.id());
    Entity entity = table.newView();
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      if (table.isLive(slot) && entity.moveTo(slot).isFrom(from)) {
        entity.putInt(Entity.ORIGIN, to.id());
        onlooker.accept(entity);
      }
    }
  }

  /** Ends the hold of this entity, if it has one, as a Stop for termination does. */
  public void release(Entity entity, long nowNanos) {
    lifetimes.release(entity, nowNanos);
  }

  /** The same for every emitter, since a radio need not belong to an entity. */
  public void releaseEmitters() {
    emitters.table().forEach(emitters.lifetimes()::release);
  }

  /**
   * Takes a whole Entity State or Entity State Update.
   *
   * @param slot that of the entity that it names, from {@link EntityTable#slotOf}
   * @return what is wrong with it, in which case nothing has changed; or null
   */
  public @Nullable Defect acceptState(Arrival state, int slot) {
    return reports.accept(state, slot);
  }

  /** Takes a whole PDU of any other type. */
  public void acceptOther(Arrival pdu) {
    scorekeeper.noteOther(pdu);
    emitters.accept(pdu.data, pdu.at, pdu.length, pdu.origin.id(), pdu.source, pdu.nowNanos);
    if (Pdu.isEarlyVersion(Pdu.version(pdu.data, pdu.at))) {
      scorekeeper.noteQuirk(Quirk.EARLY_VERSION, pdu);
    } else if (pdu.type() == Pdu.TRANSFER_OWNERSHIP
        && pdu.length >= TRANSFERRED_ENTITY + Pdu.ID_BYTES) {
      scorekeeper.noteTransfer(Pdu.entityKey(pdu.data, pdu.at, TRANSFERRED_ENTITY));
    } else {
      FreezeOrder order =
          FreezeOrder.read(pdu.data, pdu.at, pdu.length, pdu.nowNanos, utcOffsetNanos);
      if (order != null) {
        lifetimes.order(order, pdu.nowNanos);
      }
    }
  }
}
