package dev.reckoner.translate;

import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Pdu;
import dev.reckoner.emitters.EmitterTable;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.Origin;
import dev.reckoner.world.Reissuer;
import java.util.StringJoiner;

/**
 * Puts what a host gets into its terms. It reads the world, which must have taken each PDU first.
 */
public final class ToHost extends Translator {
  // The types that versions 6 and 7 added.
  private static final int FIRST_TYPE_OF_6 = Pdu.IFF;
  private static final int FIRST_TYPE_OF_7 = 68;
  private static final int LAST_TYPE_OF_7 = Pdu.ATTRIBUTE;

  private final IdMap ids;
  private final Origin host;
  private final EntityTable entities;
  private final Entity visited;
  private final Reissuer reissuer = new Reissuer();
  private final Lowering lowering;
  private final Runnable onTrimmed;

  /**
   * Makes a translator for the host with this origin.
   *
   * @param onTrimmed runs for each PDU that says less in the host's version
   */
  public ToHost(
      Translation translation,
      EntityTable entities,
      EmitterTable emitters,
      Origin host,
      Runnable onTrimmed) {
    super(translation.hostVersion(), Renamer.forHost(translation.ids(), translation.types()));
    ids = translation.ids();
    this.entities = entities;
    this.host = host;
    this.onTrimmed = onTrimmed;
    visited = entities.newView();
    lowering = new Lowering(new WholeSystems(emitters, host.id()));
  }

  /** Whether the host's version has a form of this sound PDU. */
  public boolean canExpress(byte[] data, int at, int length) {
    int from = Pdu.version(data, at);
    return keepsVersion(from)
        || (isReadable(data, at, length)
            && (!lacksType(from, Pdu.type(data, at)) || hasWholeState(data, at)));
  }

  /** Whether PDUs of this version keep it. */
  public boolean keepsVersion(int from) {
    return version == Translation.AS_IT_CAME || version == from;
  }

  /**
   * Whether the host's version is older than both the PDU and its type. Senders of version 5 use
   * later types, and a host that speaks their version may well know them.
   */
  private boolean lacksType(int from, int type) {
    int since = type >= FIRST_TYPE_OF_7 ? 7 : type >= FIRST_TYPE_OF_6 ? 6 : 5;
    return !keepsVersion(from) && version < Math.min(from, since) && type <= LAST_TYPE_OF_7;
  }

  /** Whether an Entity State Update from this entity's sender cannot go to the host as one. */
  public boolean lacksUpdatesOf(Entity entity) {
    return lacksType(Pdu.version(entity.data(), entity.offset()), Pdu.ENTITY_STATE_UPDATE);
  }

  /** For a host that has no Entity State Update, the entity's whole state stands in for one. */
  private boolean hasWholeState(byte[] data, int at) {
    return Pdu.type(data, at) == Pdu.ENTITY_STATE_UPDATE
        && entities.slotOf(EntityStatePdu.key(data, at)) != SlotIndex.NONE;
  }

  /**
   * As {@link #translate}, but with the LAN's names. A PDU that will wait needs this at once,
   * because an Emission is completed from the beams as they are now.
   */
  public int changeVersionOnly(byte[] data, int at, int length, long nowNanos) {
    return write(data, at, length, false, nowNanos);
  }

  @Override
  int changeVersion(int length, int room, long nowNanos) {
    int from = Pdu.version(pdu, 0);
    if (keepsVersion(from)) {
      return length;
    }
    if (!canExpress(pdu, 0, length)) {
      return 0;
    }
    if (lacksType(from, Pdu.type(pdu, 0))) {
      visited.moveTo(entities.slotOf(EntityStatePdu.key(pdu, 0)));
      return changeVersion(reissuer.write(visited, nowNanos, pdu), room, nowNanos);
    }
    return from < version ? raise(length, nowNanos) : lower(length);
  }

  private int lower(int length) {
    int lowered = length;
    if (Pdu.version(pdu, 0) == 7) {
      lowered = lowering.lower(pdu, length);
      if (lowering.leftSomethingOut()) {
        onTrimmed.run();
      }
    }
    Pdu.putVersion(pdu, 0, version);
    return lowered;
  }

  /** What the host calls an entity, in words for the operator; empty if that is as on the LAN. */
  public String describe(Entity entity) {
    long key = ids.swapKey(entity.key());
    long type = entity.isFrom(host) ? entity.type() : renamer.types.peek(entity.type());
    StringJoiner words = new StringJoiner(", ", "; the host knows it as ", "").setEmptyValue("");
    if (EntityKey.id(key) != EntityKey.id(entity.key())) {
      words.add(EntityKey.format(key));
    }
    if (EntityKey.exercise(key) != EntityKey.exercise(entity.key())) {
      words.add("part of exercise " + EntityKey.exercise(key));
    }
    if (type != entity.type()) {
      words.add("type " + EntityType.format(type));
    }
    return words.toString();
  }
}
