package dev.reckoner.interest;

import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.geodesy.Place;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.Origin;
import java.util.Objects;

/**
 * Where a host's ranges are taken from: as set, or else the first platform that the host sends.
 *
 * <p>A host that restarts may come back elsewhere under a new entity number, while its old entity,
 * if parked, stays for minutes. So a platform that the host brings out while its ownship is silent
 * becomes a successor, and ranges are taken from both. If the ownship reports again, the successor
 * was only a companion. If it stays silent for two of its usual intervals, it no longer counts.
 */
public final class Ownship {
  private static final int PLATFORM = 1;
  private static final int LIFE_FORM = 3;

  /** Entities that a host brings out within this time belong to one run. */
  private static final long TOGETHER_NANOS = 250 * Nanos.MILLISECOND;

  private static final long USUAL_INTERVAL_NANOS = 5 * Nanos.SECOND;

  /** One entity that ranges may be taken from. */
  private static final class Lead {
    final Vector position = new Vector();
    int slot = SlotIndex.NONE;
    int fitness;
    long key = EntityKey.NONE;
    boolean own;
    long sinceNanos;
    long heardAtNanos;
    long longestSilenceNanos;

    void follow(Entity next, boolean isOwn) {
      slot = next.slot();
      fitness = fitness(next);
      key = next.key();
      own = isOwn;
      sinceNanos = heardAtNanos = next.heardAtNanos();
      longestSilenceNanos = USUAL_INTERVAL_NANOS;
    }

    boolean is(Entity other) {
      return isLive() && key == other.key();
    }

    boolean isLive() {
      return slot != SlotIndex.NONE;
    }

    void heard(long nanos) {
      longestSilenceNanos = Math.max(longestSilenceNanos, nanos - heardAtNanos);
      heardAtNanos = nanos;
    }

    double rangeSquared(Poses poses, int i) {
      return poses.distanceSquared(i, position.x, position.y, position.z);
    }
  }

  private final Poses pose = new Poses(1);
  private final EntityTable table;
  private final Origin origin;
  private final Entity visited;
  private InterestSettings settings = InterestSettings.EVERYTHING;
  private Lead followed = new Lead();
  private Lead successor = new Lead();
  private boolean followedIsSilent;
  private boolean known;
  private long locatedAtNanos;
  private long changes;

  Ownship(EntityTable table, Origin origin) {
    this.table = table;
    this.origin = origin;
    visited = table.newView();
  }

  /** What has been learnt stays, unless the new settings choose the ownship in another way. */
  void reconfigure(InterestSettings next) {
    boolean same =
        next.ownshipId() == settings.ownshipId()
            && Objects.equals(next.ownshipPosition(), settings.ownshipPosition());
    settings = next;
    if (same && (!isNamed() || !known || isInWantedExercise(followed.key))) {
      return;
    }
    followed = new Lead();
    successor = new Lead();
    Place place = next.ownshipPosition();
    known = place != null;
    if (place != null) {
      Vector fixed = place.frame().origin;
      followed.position.set(fixed.x, fixed.y, fixed.z);
    }
  }

  boolean isNamed() {
    return settings.ownshipId() != EntityKey.NONE;
  }

  private boolean isInWantedExercise(long key) {
    return InterestSettings.allows(settings.exercises(), EntityKey.exercise(key));
  }

  /**
   * Takes an entity that has been reported. Returns true if ranges are now taken from it.
   *
   * @param isNew whether the host has only now begun to send it
   */
  boolean consider(Entity entity, boolean isOwn, boolean isNew, long nowNanos) {
    boolean taken =
        isNamed()
            ? considerNamed(entity, isOwn)
            : isOwn && settings.ownshipPosition() == null && considerOwn(entity, isNew);
    if (taken) {
      changes++;
      locate(nowNanos);
    }
    return taken;
  }

  /** Where several exercises have the ID, the one that the host itself sends wins. */
  private boolean considerNamed(Entity entity, boolean isOwn) {
    boolean taken =
        EntityKey.id(entity.key()) == settings.ownshipId()
            && (!followed.isLive() || (isOwn && !followed.own))
            && isInWantedExercise(entity.key());
    if (taken) {
      followed.follow(entity, isOwn);
    }
    return taken;
  }

  private boolean considerOwn(Entity entity, boolean isNew) {
    if (followed.is(entity)) {
      if (entity.heardAtNanos() > followed.heardAtNanos) {
        followed.heard(entity.heardAtNanos());
        successor.slot = SlotIndex.NONE;
      }
      return false;
    }
    if (successor.is(entity)) {
      successor.heard(entity.heardAtNanos());
      return false;
    }
    int fitness = fitness(entity);
    if (!followed.isLive() ? fitness > 0 : fitness > followed.fitness) {
      followed.follow(entity, true);
      successor.slot = SlotIndex.NONE;
      return true;
    }
    Lead latest = !successor.isLive() ? followed : successor;
    boolean succeeds =
        isNew
            && latest.isLive()
            && fitness >= latest.fitness
            && entity.heardAtNanos() - latest.sinceNanos > TOGETHER_NANOS;
    if (succeeds) {
      successor.follow(entity, true);
    }
    return succeeds;
  }

  /** A crew is in a platform or is a life form, may be at anything else, and is never a weapon. */
  private static int fitness(Entity entity) {
    int kind = EntityType.kind(entity.type());
    return kind == PLATFORM || kind == LIFE_FORM ? 2 : EntityType.isMunition(entity.type()) ? 0 : 1;
  }

  /** A lost ownship stays where it was last, so that the host's picture does not jump. */
  void forget(Entity entity) {
    if (successor.is(entity)) {
      successor.slot = SlotIndex.NONE;
    } else if (followed.is(entity)) {
      followed.slot = SlotIndex.NONE;
      if (successor.isLive()) {
        Lead gone = followed;
        followed = successor;
        successor = gone;
      }
    }
  }

  void locate(long nowNanos) {
    locatedAtNanos = nowNanos;
    locate(followed, nowNanos);
    locate(successor, nowNanos);
    followedIsSilent = nowNanos - followed.heardAtNanos > 2 * followed.longestSilenceNanos;
  }

  private void locate(Lead lead, long nowNanos) {
    if (lead.isLive()) {
      visited.moveTo(lead.slot).position(nowNanos, pose, 0);
      lead.position.set(pose.x[0], pose.y[0], pose.z[0]);
      known = true;
    }
  }

  public boolean isKnown() {
    return known;
  }

  /** A number that changes whenever another entity becomes the ownship. */
  long changes() {
    return changes;
  }

  /** Whether this is the ownship. For a host at a fixed place, each entity that it sends is. */
  boolean is(long key) {
    if (settings.ownshipPosition() != null) {
      int slot = table.slotOf(key);
      return slot != SlotIndex.NONE && visited.moveTo(slot).isFrom(origin);
    }
    if (isNamed() && !followed.isLive()) {
      return EntityKey.id(key) == settings.ownshipId() && isInWantedExercise(key);
    }
    return key == followed.key || (successor.isLive() && key == successor.key);
  }

  boolean isIn(int exercise) {
    return followed.isLive() && EntityKey.exercise(followed.key) == exercise;
  }

  /** The range to the location at this offset; 0 while the ownship is not known. */
  double rangeM(byte[] data, int at) {
    pose.x[0] = Bytes.f64(data, at);
    pose.y[0] = Bytes.f64(data, at + 8);
    pose.z[0] = Bytes.f64(data, at + 16);
    return Math.sqrt(rangeSquared(pose, 0));
  }

  /** The same to an entity, reckoned to the time at which the ownship was last located. */
  double rangeM(Entity entity) {
    entity.position(locatedAtNanos, pose, 0);
    return Math.sqrt(rangeSquared(pose, 0));
  }

  /** The square of the range to pose {@code i}; 0 while the ownship is not known. */
  public double rangeSquared(Poses poses, int i) {
    return known ? nearestTo(poses, i).rangeSquared(poses, i) : 0;
  }

  private Lead nearestTo(Poses poses, int i) {
    return successor.isLive()
            && (followedIsSilent
                || successor.rangeSquared(poses, i) < followed.rangeSquared(poses, i))
        ? successor
        : followed;
  }

  /**
   * What ranges are taken from, such as {@code 1:2:3 in exercise 1}; empty while it is not known.
   */
  public String name() {
    if (!successor.isLive()) {
      return known ? name(followed) : "";
    }
    return name(successor) + (followedIsSilent ? "" : " and " + name(followed));
  }

  /** The name of what the range to pose {@code i} is taken from. */
  String nameFor(Poses poses, int i) {
    return name(nearestTo(poses, i));
  }

  private String name(Lead lead) {
    if (settings.ownshipPosition() != null) {
      return "at ownship_position";
    }
    return EntityKey.format(lead.key)
        + " in exercise "
        + EntityKey.exercise(lead.key)
        + (!lead.isLive() ? ", where it was last" : "");
  }

  /** Why there is no live ownship, or an empty string. */
  String problem() {
    if (followed.isLive() || settings.ownshipPosition() != null) {
      return "";
    }
    if (known) {
      return "its ownship "
          + EntityKey.format(followed.key)
          + " is gone, so ranges are taken from where it was last";
    }
    return isNamed()
        ? "its ownship "
            + EntityKey.format(settings.ownshipId())
            + " has not been heard in an exercise that it takes, so no range applies"
        : "it has sent no entity to be its ownship, so no range applies; if it only listens, set ownship or ownship_position";
  }
}
