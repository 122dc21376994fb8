package dev.reckoner.box;

import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.History;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the entities that a name picks, live or lately gone, and keeps the lowest few keys. */
final class EntitySearch implements Inquiry {
  private final EntityName name;
  private final int most;
  private final NavigableSet<Long> live = new TreeSet<>();
  private final NavigableSet<Long> gone = new TreeSet<>();
  private int matches;
  private int slot;
  private int entry;

  EntitySearch(EntityName name, int most) {
    this.name = name;
    this.most = most;
  }

  @Override
  public boolean step(Box box, long nowNanos) {
    EntityTable table = box.world().entities();
    if (entry == 0 && slot < table.slotLimit()) {
      Entity entity = table.newView();
      for (int end = Math.min(slot + STEP_SIZE, table.slotLimit()); slot < end; slot++) {
        if (table.isLive(slot) && name.matches(entity.moveTo(slot), nowNanos)) {
          keep(live, entity.key());
        }
      }
      return true;
    }
    List<History.Entry> history = box.world().history().entries();
    for (int end = Math.min(entry + STEP_SIZE, history.size()); entry < end; entry++) {
      History.Entry past = history.get(entry);
      if (name.matches(past) && isNews(past, table)) {
        keep(gone, past.key());
      }
    }
    return entry < history.size();
  }

  /** News that is older than the live entity's says nothing. */
  private static boolean isNews(History.Entry past, EntityTable table) {
    Entity entity = table.find(past.key());
    return entity == null || entity.heardAtNanos() < past.atNanos();
  }

  private void keep(NavigableSet<Long> keys, long key) {
    matches++;
    if (keys.size() < most || key < keys.last()) {
      keys.add(key);
    }
    if (keys.size() > most) {
      keys.pollLast();
    }
  }

  /** How many were found, kept or not. */
  int matches() {
    return matches;
  }

  /** Takes the lowest key of the live entities; null once there is none. */
  @Nullable Long nextLive() {
    return live.pollFirst();
  }

  /** The same for those in the history. */
  @Nullable Long nextGone() {
    return gone.pollFirst();
  }
}
