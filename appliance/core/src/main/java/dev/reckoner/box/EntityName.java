package dev.reckoner.box;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Marking;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.History;
import dev.reckoner.world.Rivalry;
import java.util.stream.Stream;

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

  Stream<Entity> live(EntityTable table, long nowNanos) {
    return id != EntityKey.NONE
        ? table.withId(id)
        : table.perhapsMarked(Marking.hash(text)).filter(entity -> isMarked(entity, nowNanos));
  }

  Stream<History.Entry> past(History history) {
    return id != EntityKey.NONE
        ? history.withId(id)
        : history.perhapsMarked(Marking.hash(text)).filter(entry -> isMarking(entry.marking()));
  }

  /** In a conflict, either simulator's marking counts. */
  private boolean isMarked(Entity entity, long nowNanos) {
    Rivalry conflict = entity.conflict(nowNanos);
    return isMarking(entity.marking()) || (conflict != null && isMarking(conflict.otherMarking()));
  }

  private boolean isMarking(String marking) {
    return marking.strip().equalsIgnoreCase(text);
  }
}
