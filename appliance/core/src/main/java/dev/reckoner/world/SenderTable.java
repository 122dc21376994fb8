package dev.reckoner.world;

import dev.reckoner.collections.Ranking;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The senders heard lately. When it is full, further senders are timed by arrival. */
public final class SenderTable {
  public static final int MAX_SENDERS = 4096;

  private static final long KEPT_NANOS = 3600 * Nanos.SECOND;
  private static final long KEPT_WHEN_FULL_NANOS = 5 * Nanos.SECOND;

  private final Long2ObjectHashMap<Sender> byKey = new Long2ObjectHashMap<>();
  private final List<Sender> senders = new ArrayList<>();
  private final Ranking ranking = new Ranking();
  private long agedAtNanos;

  SenderTable() {}

  public int size() {
    return senders.size();
  }

  /** The sender of this entity, added if new; null if there is no room. */
  @Nullable Sender of(long entityKey) {
    long key = EntityKey.sender(entityKey);
    Sender sender = byKey.get(key);
    if (sender == null && size() < MAX_SENDERS) {
      sender = new Sender(key);
      byKey.put(key, sender);
      senders.add(sender);
    }
    return sender;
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
    for (int i = size() - 1; i >= 0; i--) {
      Sender sender = senders.get(i);
      sender.age(seconds, troubleKept);
      if (sender.entities == 0 && nowNanos - sender.heardAtNanos > keptNanos) {
        byKey.remove(sender.key);
        senders.set(i, senders.get(size() - 1));
        senders.remove(size() - 1);
      }
    }
  }

  /** At most {@code count} senders, the worst first. */
  public List<Sender> worst(int count) {
    ranking.clear();
    for (int i = 0; i < size(); i++) {
      ranking.add(senders.get(i).badness(), i);
    }
    List<Sender> worst = new ArrayList<>();
    for (ranking.keepHighest(count); ranking.size() > 0; ranking.removeHighest()) {
      worst.add(senders.get(ranking.highestSlot()));
    }
    return worst;
  }
}
