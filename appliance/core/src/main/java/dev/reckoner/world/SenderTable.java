package dev.reckoner.world;

import static java.util.Objects.requireNonNull;

import dev.reckoner.collections.Ranking;
import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The senders heard lately. When it is full, further senders are timed by arrival. */
public final class SenderTable {
  public static final int MAX_SENDERS = 4096;

  private static final long KEPT_NANOS = 3600 * Nanos.SECOND;
  private static final long KEPT_WHEN_FULL_NANOS = 5 * Nanos.SECOND;

  private final SlotIndex index = new SlotIndex(MAX_SENDERS);

  /** By number, which is one more than the slot, so that 0 can stand for none. */
  private final @Nullable Sender[] senders = new Sender[MAX_SENDERS + 1];

  private final Ranking ranking = new Ranking();
  private long agedAtNanos;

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
      senders[number] = number == 0 ? null : new Sender(key, number);
    }
    return senders[number];
  }

  /** Updates rates and forgets silent senders, at most once a second. */
  void age(long nowNanos) {
    if (nowNanos - agedAtNanos < Nanos.SECOND) {
      return;
    }
    double seconds = Nanos.toSeconds(nowNanos - agedAtNanos);
    double troubleKept = Sender.troubleKeptAfter(seconds);
    long keptNanos = size() == MAX_SENDERS ? KEPT_WHEN_FULL_NANOS : KEPT_NANOS;
    agedAtNanos = nowNanos;
    for (int number = 1; number <= index.slotLimit(); number++) {
      Sender sender = senders[number];
      if (sender == null) {
        continue;
      }
      sender.age(seconds, troubleKept);
      if (sender.entities == 0 && nowNanos - sender.heardAtNanos > keptNanos) {
        index.remove(sender.key);
        senders[number] = null;
      }
    }
  }

  /** At most {@code count} senders, the worst first. */
  public List<Sender> worst(int count) {
    ranking.clear();
    for (int number = 1; number <= index.slotLimit(); number++) {
      Sender sender = senders[number];
      if (sender != null) {
        ranking.add(sender.badness(), number);
      }
    }
    List<Sender> worst = new ArrayList<>();
    for (ranking.keepHighest(count); ranking.size() > 0; ranking.removeHighest()) {
      worst.add(requireNonNull(senders[ranking.highestSlot()]));
    }
    return worst;
  }
}
