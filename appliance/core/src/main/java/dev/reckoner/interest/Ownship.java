package dev.reckoner.interest;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.geodesy.Place;
import dev.reckoner.math.Vector;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import org.jspecify.annotations.Nullable;

/** Where a host's ranges are taken from: as set, or else the first platform that the host sends. */
public final class Ownship {
  private static final int MUNITION = 2;
  private static final int EXPENDABLE = 8;

  private final Vector position = new Vector();
  private final Poses pose = new Poses();
  private long wantedId = EntityKey.NONE;
  private boolean fixed;
  private boolean known;
  private @Nullable Entity followed;

  Ownship() {}

  void reconfigure(InterestSettings settings) {
    Place place = settings.ownshipPosition();
    boolean learntBefore = !fixed && wantedId == EntityKey.NONE;
    wantedId = settings.ownshipId();
    fixed = place != null;
    if (!learntBefore || fixed || wantedId != EntityKey.NONE) {
      followed = null;
      known = fixed;
    }
    if (place != null) {
      Vector origin = place.frame().origin;
      position.set(origin.x, origin.y, origin.z);
    }
  }

  /** Returns true if this entity has just become the ownship. */
  boolean consider(Entity entity, boolean isOwn, long nowNanos) {
    if (followed != null || fixed) {
      return false;
    }
    int kind = EntityType.kind(entity.type());
    if (wantedId == EntityKey.NONE
        ? !isOwn || kind == MUNITION || kind == EXPENDABLE
        : wantedId != EntityKey.id(entity.key())) {
      return false;
    }
    followed = entity;
    locate(nowNanos);
    return true;
  }

  /** A lost ownship stays where it was last, so that the host's picture does not jump. */
  void forget(Entity entity) {
    if (followed != null && followed.slot() == entity.slot()) {
      followed = null;
    }
  }

  void locate(long nowNanos) {
    if (followed != null) {
      followed.motion().position(nowNanos, pose, 0);
      position.set(pose.x[0], pose.y[0], pose.z[0]);
      known = true;
    }
  }

  public boolean isKnown() {
    return known;
  }

  /** The square of the range to pose {@code i}; 0 while the ownship is not known. */
  public double rangeSquared(Poses poses, int i) {
    return known ? poses.distanceSquared(i, position.x, position.y, position.z) : 0;
  }
}
