package dev.reckoner.translate;

import dev.reckoner.dis.EntityKey;
import java.util.List;

/**
 * The numbers that differ between a host and the LAN. Each pair is swapped, so no two things ever
 * get one name: if the host's 1:1 is 20:5 on the LAN, then the LAN's own 1:1 is 20:5 to the host.
 * One function therefore serves both ways.
 *
 * @param senders no sender may be in two pairs
 */
public record IdMap(int hostExercise, int lanExercise, List<SenderPair> senders) {
  public static final IdMap NONE = new IdMap(0, 0, List.of());

  /** One site and application under its two names, each with the site in its upper 16 bits. */
  public record SenderPair(int host, int lan) {}

  /** The site and application of a key, as a {@link SenderPair} has them. */
  public static int senderOf(long key) {
    return (int) (key >>> Short.SIZE);
  }

  public int swapExercise(int exercise) {
    return exercise == hostExercise
        ? lanExercise
        : exercise == lanExercise ? hostExercise : exercise;
  }

  int swapSender(int sender) {
    for (int i = 0; i < senders.size(); i++) {
      SenderPair pair = senders.get(i);
      if (sender == pair.host || sender == pair.lan) {
        return sender ^ pair.host ^ pair.lan;
      }
    }
    return sender;
  }

  public long swapKey(long key) {
    int sender = swapSender(senderOf(key));
    return EntityKey.of(
        swapExercise(EntityKey.exercise(key)),
        sender >>> Short.SIZE,
        sender & EntityKey.ALL,
        EntityKey.number(key));
  }

  /**
   * As {@link #swapSender}, but an addressee with one wildcard takes in the host if and only if it
   * does on the LAN. With the pair above, "all of site 20" and "all of site 1" change places.
   */
  int senderForHost(int sender) {
    int wild =
        (sender >>> Short.SIZE == EntityKey.ALL ? EntityKey.ALL << Short.SIZE : 0)
            | ((sender & EntityKey.ALL) == EntityKey.ALL ? EntityKey.ALL : 0);
    if (wild == 0) {
      return swapSender(sender);
    }
    int forHost = sender;
    for (int i = 0; i < senders.size(); i++) {
      SenderPair pair = senders.get(i);
      if ((pair.lan | wild) == sender) {
        return pair.host | wild;
      }
      forHost = (pair.host | wild) == sender ? pair.lan | wild : forHost;
    }
    return forHost;
  }
}
