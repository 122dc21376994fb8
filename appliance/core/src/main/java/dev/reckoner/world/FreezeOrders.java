package dev.reckoner.world;

import dev.reckoner.dis.FreezeOrder;
import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.List;

/** Stop/Freeze and Start/Resume PDUs that are waiting for their time. */
final class FreezeOrders {
  static final int MAX_WAITING = 1024;

  /** By due time, then by arrival. */
  private final List<FreezeOrder> waiting = new ArrayList<>();

  /** False if too many are waiting. */
  boolean add(FreezeOrder order) {
    if (waiting.size() == MAX_WAITING) {
      return false;
    }
    int index = waiting.size();
    while (index > 0 && waiting.get(index - 1).dueNanos() > order.dueNanos()) {
      index--;
    }
    waiting.add(index, order);
    return true;
  }

  long nextDueNanos() {
    return waiting.isEmpty() ? Nanos.NEVER : waiting.get(0).dueNanos();
  }

  FreezeOrder take() {
    return waiting.remove(0);
  }
}
