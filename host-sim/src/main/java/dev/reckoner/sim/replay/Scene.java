package dev.reckoner.sim.replay;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.PartFormat;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.emitters.EmitterTable;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.world.Arrival;
import dev.reckoner.world.Entity;
import dev.reckoner.world.Reissuer;
import dev.reckoner.world.World;
import dev.reckoner.world.WorldListener;
import dev.reckoner.world.WorldSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that is live at one moment of a capture, by the box's own rules. Give it every datagram up to
 * that moment, and it gives the PDUs that bring a newcomer up to date.
 */
public final class Scene {
  /** Hears of the changes that no PDU of the entity itself tells a receiver. */
  interface Watcher {
    /** A hold has begun or ended. */
    default void heldOrReleased(long key) {}

    /** The entity has timed out, and this is its last state. */
    default void timedOut(long key, Announcement lastState) {}
  }

  private final FigureValues<CoreFigure> counters = new FigureValues<>(CoreFigure.values());
  private final World world;
  private final @Nullable WorldListener onlooker;
  private final OtherFixtures others = new OtherFixtures();
  private final Reissuer reissuer = new Reissuer();
  private final PduCursor cursor = new PduCursor();
  private final Arrival arrival = new Arrival();
  private final Entity view;
  private final byte[] reissued = new byte[EntityStatePdu.MAX_BYTES];
  private final long[] entityDestinations;
  private final long[] emitterDestinations = new long[EmitterTable.SLOTS];
  private Watcher watcher = new Watcher() {};
  private long destination;

  public Scene(WorldSettings settings) {
    this(settings, null);
  }

  /** The onlooker hears of every change to the entities. */
  public Scene(WorldSettings settings, @Nullable WorldListener onlooker) {
    this.onlooker = onlooker;
    world = new World(settings, counters, new Changes());
    view = world.entities().newView();
    entityDestinations = new long[settings.maxEntities()];
  }

  void watch(Watcher newWatcher) {
    watcher = newWatcher;
  }

  /** Takes the reader's current datagram. */
  public void accept(CaptureReader datagram) {
    begin(datagram);
    for (cursor.reset(datagram.data(), datagram.offset(), datagram.length()); cursor.next(); ) {
      if (cursor.defect() == null) {
        acceptPdu(datagram.data(), cursor.at(), cursor.length());
      }
    }
  }

  /** Comes before {@link #acceptPdu} is called for each of the datagram's PDUs. */
  void begin(CaptureReader datagram) {
    arrival.source = datagram.source();
    arrival.nowNanos = datagram.timeNanos();
    destination = datagram.destination();
    world.setUtcOffsetNanos(datagram.startEpochNanos().orElse(0));
    world.keepUp(arrival.nowNanos);
  }

  /** Takes a whole PDU, and returns false if it is a state with unsound numbers. */
  boolean acceptPdu(byte[] data, int at, int length) {
    arrival.moveTo(data, at, length);
    if (Pdu.isEntityState(arrival.type())) {
      return world.acceptState(arrival, world.entities().slotOf(arrival.key())) == null;
    }
    world.acceptOther(arrival);
    others.accept(arrival, destination);
    if (EmitterKind.of(arrival.type()) != null) {
      for (Emitter emitter : world.emitters().lastReported()) {
        emitterDestinations[emitter.slot()] = destination;
      }
    }
    return true;
  }

  /** Carries out the timeouts and orders that are due. */
  public void advance(long nanos) {
    world.advance(nanos);
  }

  /**
   * The PDUs that announce every entity, radio, emitter, IFF system and designator, each entity
   * before what it carries. They are reckoned to this time, which must not be before the last
   * datagram's, and stamped for it on their senders' clocks. A held entity is given as frozen.
   */
  public List<Announcement> announce(long nanos) {
    advance(nanos);
    return owners().stream().flatMap(owner -> announce(owner, nanos).stream()).toList();
  }

  /** The same for one key, in a scene that has been advanced to this time. */
  public List<Announcement> announce(long owner, long nanos) {
    List<Announcement> all = reportsOf(fixturesOf(owner, nanos));
    Announcement state = stateOf(owner, nanos);
    if (state != null) {
      all.add(0, state);
    }
    return all;
  }

  /** Whether a Stop/Freeze holds the key's entity, or any of its radios and emitters. */
  public boolean isHeld(long owner, long nanos) {
    Entity entity = entity(owner);
    return (entity != null && entity.isHeld())
        || fixturesOf(owner, nanos).stream().anyMatch(Fixture::held);
  }

  /** Every key that has an entity or a fixture. */
  public Set<Long> owners() {
    Set<Long> owners = new LinkedHashSet<>();
    for (int slot = 0; slot < world.entities().slotLimit(); slot++) {
      if (world.entities().isLive(slot)) {
        owners.add(view.moveTo(slot).key());
      }
    }
    world.emitters().table().forEach(emitter -> owners.add(emitter.owner()));
    others.forEachOwner(owners::add);
    return owners;
  }

  /** A view that lasts until the scene is next used, or null if the entity is not live. */
  public @Nullable Entity entity(long key) {
    int slot = world.entities().slotOf(key);
    return slot == SlotIndex.NONE ? null : view.moveTo(slot);
  }

  @Nullable Announcement stateOf(long key, long nanos) {
    Entity entity = entity(key);
    return entity == null ? null : reissue(entity, nanos);
  }

  Announcement reissue(Entity entity, long nanos) {
    byte[] pdu = Arrays.copyOf(reissued, reissuer.write(entity, nanos, reissued));
    return new Announcement(pdu, entity.source(), entityDestinations[entity.slot()]);
  }

  /** How the entity's parts are written, for when a PDU's own values do not show it. */
  PartFormat partFormatOf(long key) {
    Entity entity = entity(key);
    for (int record = 0; entity != null && record < entity.recordCount(); record++) {
      int at = record * VariableRecord.BYTES;
      if (VariableRecord.isArticulated(entity.records(), at)
          && entity.reportedPartValue(record) != VariableRecord.value(entity.records(), at)) {
        return PartFormat.DOUBLES;
      }
    }
    return PartFormat.FLOATS;
  }

  List<Fixture> fixturesOf(long owner, long nanos) {
    List<Fixture> fixtures = new ArrayList<>();
    Emitter emitter = world.emitters().table().firstOf(owner);
    for (; emitter != null; emitter = emitter.next()) {
      if (world.emitters().lifetimes().isCurrent(emitter)) {
        Announcement report =
            new Announcement(emitter.pdu(), emitter.source(), emitterDestinations[emitter.slot()]);
        fixtures.add(
            new Fixture(identity(emitter), report, emitter.heardAtNanos(), emitter.isHeld()));
      }
    }
    fixtures.addAll(others.of(owner, nanos));
    fixtures.replaceAll(fixture -> copyAt(fixture, nanos));
    return fixtures;
  }

  /** A system that has lost a beam is another system, since a receiver must be told of the loss. */
  private static long identity(Emitter emitter) {
    byte[] pdu = emitter.pdu();
    int beams = 0;
    if (emitter.kind() == EmitterKind.EMISSION) {
      int beam = EmissionPdu.BYTES + EmissionPdu.SYSTEM_BYTES;
      for (int left = EmissionPdu.beamCount(pdu, EmissionPdu.BYTES); left > 0; left--) {
        beams ^= Integer.rotateLeft(1, Bytes.u8(pdu, beam + EmissionPdu.BEAM_NUMBER));
        beam = EmissionPdu.afterBeam(pdu, beam);
      }
    }
    return (long) beams << Integer.SIZE | (long) emitter.number() << Byte.SIZE | Pdu.type(pdu, 0);
  }

  private static Fixture copyAt(Fixture last, long nanos) {
    byte[] pdu = Arrays.copyOf(last.pdu(), Pdu.length(last.pdu(), 0));
    Pdu.putTimestamp(pdu, 0, Timestamp.plus(Pdu.timestamp(pdu, 0), nanos - last.heardAtNanos()));
    Announcement report =
        new Announcement(pdu, last.report().source(), last.report().destination());
    return new Fixture(last.identity(), report, last.heardAtNanos(), last.held());
  }

  /**
   * The PDUs for one owner's fixtures. Its emission systems share a PDU, because some receivers
   * keep only an entity's last.
   */
  static List<Announcement> reportsOf(List<Fixture> fixtures) {
    List<Announcement> reports = new ArrayList<>();
    int shared = -1;
    for (Fixture fixture : fixtures) {
      byte[] pdu = fixture.pdu();
      if (Pdu.type(pdu, 0) != Pdu.EMISSION) {
        reports.add(fixture.report());
      } else if (shared >= 0 && reports.get(shared).pdu().length + pdu.length <= Pdu.MAX_BYTES) {
        reports.set(shared, withSystem(reports.get(shared), pdu));
      } else {
        pdu[EmissionPdu.IS_CHANGES] = 0;
        shared = reports.size();
        reports.add(fixture.report());
      }
    }
    return reports;
  }

  private static Announcement withSystem(Announcement emission, byte[] other) {
    int end = emission.pdu().length;
    byte[] both = Arrays.copyOf(emission.pdu(), end + other.length - EmissionPdu.BYTES);
    System.arraycopy(other, EmissionPdu.BYTES, both, end, both.length - end);
    Pdu.putLength(both, 0, both.length);
    both[EmissionPdu.SYSTEM_COUNT]++;
    return new Announcement(both, emission.source(), emission.destination());
  }

  /** How many states have come out of order, and so changed nothing. */
  long lateStates() {
    return counters.get(CoreFigure.PDUS_LATE);
  }

  /** How many reports found a table full, so that what they describe cannot be announced. */
  public long refusedReports() {
    return counters.get(CoreFigure.PDUS_TABLE_FULL)
        + counters.get(CoreFigure.EMITTERS_REFUSED)
        + others.refused();
  }

  private final class Changes implements WorldListener {
    @Override
    public void updated(Entity entity, int changes, long nowNanos) {
      if ((changes & REPORTED) != 0) {
        entityDestinations[entity.slot()] = destination;
      } else {
        watcher.heldOrReleased(entity.key());
      }
      if (onlooker != null) {
        onlooker.updated(entity, changes, nowNanos);
      }
    }

    @Override
    public void removed(Entity entity, boolean deactivated, long nowNanos) {
      if (onlooker != null) {
        onlooker.removed(entity, deactivated, nowNanos);
      }
      others.entityGone(entity.key());
      if (!deactivated) {
        watcher.timedOut(entity.key(), reissue(entity, nowNanos));
      }
    }
  }
}
