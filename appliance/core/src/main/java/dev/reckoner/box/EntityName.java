package dev.reckoner.box;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.world.Entity;
import dev.reckoner.world.History;
import dev.reckoner.world.Rivalry;

/**
 * What an operator types to pick entities: an ID, in any exercise, or a marking in any letter case.
 *
 * @param id {@link EntityKey#NONE} for a marking
 */
record EntityName(String text, long id) {
  static EntityName of(String typed) {
    String text = typed.strip();
    return new EntityName(text, EntityKey.isId(text) ? EntityKey.parseId(text) : EntityKey.NONE);
  }

  /** In a conflict, either simulator's marking counts. */
  boolean matches(Entity entity, long nowNanos) {
    if (id != EntityKey.NONE) {
      return EntityKey.id(entity.key()) == id;
    }
    Rivalry conflict = entity.conflict(nowNanos);
    return isMarking(entity.marking()) || (conflict != null && isMarking(conflict.otherMarking()));
  }

  boolean matches(History.Entry past) {
    return id == EntityKey.NONE ? isMarking(past.marking()) : EntityKey.id(past.key()) == id;
  }

  private boolean isMarking(String marking) {
    return marking.strip().equalsIgnoreCase(text);
  }
}
