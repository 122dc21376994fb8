package dev.reckoner.world;

/** Hears of every change to the entities. The view that it is given lasts only for the call. */
public interface WorldListener {
  /** The change came by a PDU, and not from a Stop or Start. */
  int REPORTED = 1;

  /** The entity is new, or its description, owner or hold has changed. */
  int DESCRIPTION = 2;

  int RECORDS = 4;

  /** The report was an Update, which means nothing to a host that does not know the entity. */
  int PARTIAL = 8;

  /**
   * With {@link #RECORDS}: the only records that differ are parts that a rate was and is moving.
   */
  int ONLY_MOVING_PARTS = 16;

  /** {@code changes} is a set of the bits above. The motion may always have changed. */
  void updated(Entity entity, int changes, long nowNanos);

  /** The entity is still whole during this call. */
  void removed(Entity entity, boolean deactivated, long nowNanos);
}
