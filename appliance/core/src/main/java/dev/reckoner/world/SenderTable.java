package dev.reckoner.world;

import static java.util.Objects.requireNonNull;

import dev.reckoner.collections.Ranking;
import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The senders heard lately. When it is full, further senders are timed by arrival, and are scored
 * as {@link GuestSenders}.
 */
public final class SenderTable {
  public static final int MAX_SENDERS = 4096;

  private static final long KEPT_NANOS = 3600 * Nanos.SECOND;
  private static final long KEPT_WHEN_FULL_NANOS = 5 * Nanos.SECOND;

  private final SlotIndex index = new SlotIndex(MAX_SENDERS);

  /** By number, which is one more than the slot, so that 0 can stand for none. */
  private final @Nullable Sender[] senders = new Sender[MAX_SENDERS + 1];

  private final GuestSenders guests = new GuestSenders();
  private final Ranking ranking = new Ranking();

  SenderTable() {}

  public int size() {
    return index.size();
  }

  @Nullable Sender at(int number) {
    return senders[number];
  }

  /** The sender of this entity, added if new; null if there is no room. */
  @Nullable Sender of(long entityKey) {
    long key = EntityKey.sender(entityKey);
    int number = 1 + index.find(key);
    if (number == 0) {
      number = 1 + index.add(key);
      if (number != 0) {
        senders[number] = new Sender(key, number);
        guests.remove(key);
      }
    }
    return senders[number];
  }

  /** The same, but a guest's row if there is no room. */
  Sender rowOf(long entityKey) {
    Sender sender = of(entityKey);
    return sender == null ? guests.of(EntityKey.sender(entityKey)) : sender;
  }

  /** The row of a sender that is to take no room from the others. */
  Sender rowOfOutsider(long senderKey) {
    Sender sender = senders[1 + index.find(senderKey)];
    return sender == null ? guests.of(senderKey) : sender;
  }

  /** Rows are numbered from 1 to this: first the table's, and then the guests'. */
  private int lastRow() {
    return index.slotLimit() + GuestSenders.ROWS;
  }

  private @Nullable Sender inRow(int row) {
    return row <= index.slotLimit() ? senders[row] : guests.at(row - index.slotLimit() - 1);
  }

  /** Updates rates and forgets silent senders. */
  void age(double seconds, long nowNanos) {
    double shareKept = Sender.shareKeptAfter(seconds);
    long keptNanos = size() == MAX_SENDERS ? KEPT_WHEN_FULL_NANOS : KEPT_NANOS;
    guests.fade(shareKept);
    for (int row = 1; row <= lastRow(); row++) {
      Sender sender = inRow(row);
      if (sender == null) {
        continue;
      }
      sender.age(seconds, shareKept);
      long silentNanos = nowNanos - sender.heardAtNanos;
      if (sender.number == Sender.GUEST) {
        if (silentNanos > KEPT_NANOS) {
          guests.remove(sender.key);
        }
      } else if (sender.entities == 0 && silentNanos > keptNanos) {
        index.remove(sender.key);
        senders[row] = null;
      }
    }
  }

  /** Call when the exercises that are taken may have changed. */
  void forgetExclusions() {
    for (int row = 1; row <= lastRow(); row++) {
      Sender sender = inRow(row);
      if (sender != null) {
        sender.excluded = false;
      }
    }
  }

  /**
   * At most {@code count} senders, the worst first. The busiest of the last second, and that of the
   * last half minute, take the last places if they have earned no other.
   */
  public List<Sender> worst(int count) {
    List<Sender> worst = highest(count, Sender::badness);
    List<Sender> busiest = busiest(1);
    busiest.addAll(highest(1, Sender::recentPdus));
    int place = worst.size() - 1;
    for (Sender busy : busiest) {
      while (place > 0 && busiest.contains(worst.get(place))) {
        place--;
      }
      if (place > 0 && !worst.contains(busy)) {
        worst.set(place, busy);
      }
    }
    return worst;
  }

  /** At most {@code count} senders, the one with most PDUs in the last second first. */
  public List<Sender> busiest(int count) {
    return highest(count, Sender::busyness);
  }

  private List<Sender> highest(int count, ToDoubleFunction<Sender> score) {
    ranking.clear();
    for (int row = 1; count > 0 && row <= lastRow(); row++) {
      Sender sender = inRow(row);
      if (sender != null) {
        ranking.add((float) score.applyAsDouble(sender), row);
      }
    }
    List<Sender> highest = new ArrayList<>();
    for (ranking.keepHighest(count); ranking.size() > 0; ranking.removeHighest()) {
      highest.add(requireNonNull(inRow(ranking.highestSlot())));
    }
    return highest;
  }
}
