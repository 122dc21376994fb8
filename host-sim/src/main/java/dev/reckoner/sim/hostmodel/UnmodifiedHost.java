package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.feed.Removal;
import dev.reckoner.interest.InterestSettings;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.translate.Translation;
import dev.reckoner.world.Arrival;
import dev.reckoner.world.Entity;
import dev.reckoner.world.World;
import dev.reckoner.world.WorldListener;
import dev.reckoner.world.WorldSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An ordinary DIS simulator. It takes every datagram, reckons each entity from when its state
 * arrived, and times entities out by the exercise's heartbeats. Unlike {@link DisHostModel} it
 * takes any traffic, with faults, Updates and pauses, and so it runs on the box's own {@link
 * World}.
 */
public final class UnmodifiedHost extends ModelHost {
  private final World world;
  private final Set<Integer> exercises;
  private final PduCursor cursor = new PduCursor();
  private final Arrival arrival = new Arrival();
  private final Poses pose = new Poses();
  private final List<WorldListener> watchers = new ArrayList<>();
  private @Nullable HostTerms terms;
  private long longestGapNanos = -1;

  UnmodifiedHost(String name, InterestSettings interest, WorldSettings rules) {
    super(name, interest);
    exercises = rules.exercises();
    // With no tolerance for a sender's clock, the world goes by arrival time alone.
    WorldSettings byArrival =
        new WorldSettings(
            rules.maxEntities(),
            exercises,
            rules.heartbeat(),
            rules.heartbeatsByType(),
            rules.timeoutMultiplier(),
            rules.emitterTimeouts(),
            0,
            rules.maxFreezeNanos(),
            rules.totalAccelerationSenders(),
            false);
    world =
        new World(
            byArrival,
            new FigureValues<>(CoreFigure.values()),
            new WorldListener() {
              @Override
              public void updated(Entity entity, int changes, long nowNanos) {
                for (WorldListener watcher : watchers) {
                  watcher.updated(entity, changes, nowNanos);
                }
              }

              @Override
              public void removed(Entity entity, boolean deactivated, long nowNanos) {
                watchers.forEach(watcher -> watcher.removed(entity, deactivated, nowNanos));
                noteGap(entity, nowNanos);
                lose(entity.key(), deactivated ? Removal.DEACTIVATED : Removal.TIMED_OUT, nowNanos);
              }
            });
  }

  /** Makes this a host for which the box translates what the other, on the LAN, hears. */
  void translate(Translation translation, UnmodifiedHost onLan) {
    terms = translation.changesWhatHostGets() ? new HostTerms(translation, onLan.world) : null;
  }

  @Nullable HostTerms terms() {
    return terms;
  }

  /** Tells the watcher of each change to this host's entities. */
  public void watch(WorldListener watcher) {
    watchers.add(watcher);
  }

  /** Takes a datagram that arrived some time from {@code earliestNanos} to {@code nanos}. */
  public void receive(byte[] datagram, int offset, int length, long earliestNanos, long nanos) {
    byte[] data = terms == null ? datagram : terms.withLanIds(datagram, offset, length);
    load().addDatagram(length, earliestNanos, nanos);
    world.keepUp(nanos);
    for (cursor.reset(data, offset, length); cursor.next(); ) {
      int at = cursor.at();
      if (cursor.defect() != null || !takesExercise(data, at)) {
        continue;
      }
      arrival.moveTo(data, at, cursor.length()).nowNanos = nanos;
      take(data, at, cursor.length(), nanos);
      if (Pdu.isEntityState(Pdu.type(data, at))) {
        noteGap(world.entities().find(arrival.key()), nanos);
        world.acceptState(arrival, world.entities().slotOf(arrival.key()));
      } else {
        world.acceptOther(arrival);
      }
    }
  }

  private void noteGap(@Nullable Entity entity, long nanos) {
    if (entity != null) {
      longestGapNanos = Math.max(longestGapNanos, nanos - entity.heardAtNanos());
    }
  }

  @Override
  public double heartbeatGapS() {
    return longestGapNanos < 0 ? Double.NaN : Nanos.toSeconds(longestGapNanos);
  }

  boolean takesExercise(byte[] data, int at) {
    return exercises.isEmpty() || exercises.contains(Pdu.exercise(data, at));
  }

  boolean lastHeardBefore(long key, long nanos) {
    Entity entity = world.entities().find(key);
    return entity != null && entity.heardAtNanos() < nanos;
  }

  @Override
  public boolean holds(long key) {
    return world.entities().find(key) != null;
  }

  @Override
  double errorM(long key, long nanos, Vector position) {
    Entity entity = world.entities().find(key);
    if (entity == null) {
      return Double.NaN;
    }
    entity.position(nanos, pose, 0);
    return Math.sqrt(pose.distanceSquared(0, position.x, position.y, position.z));
  }

  @Override
  void fetchAhead(DatagramBatch batch) {
    world.entities().fetchAhead(batch);
  }

  @Override
  void advance(long nanos) {
    world.keepUp(nanos);
  }
}
