package dev.reckoner.interest;

import dev.reckoner.dis.EntityKey;
import java.util.Set;
import java.util.stream.LongStream;

/** The sites and applications that one host answers to: those set, and those that it sends as. */
final class Addressees {
  /** A host that sends as more than this is a gateway, and counts as unknown. */
  static final int MAX_LEARNT = 64;

  private final long[] learnt = new long[MAX_LEARNT];
  private long[] configured = {};
  private int learntCount;
  private boolean overflowed;

  void configure(Set<Long> senders, long ownshipId) {
    configured =
        LongStream.concat(senders.stream().mapToLong(Long::longValue), LongStream.of(ownshipId))
            .filter(id -> id != EntityKey.NONE)
            .toArray();
  }

  /** Notes the key of something that the host has sent. */
  void learn(long key) {
    if (!EntityKey.namesApplication(key) || coversAny(key, learnt, learntCount)) {
      return;
    }
    if (learntCount == MAX_LEARNT) {
      overflowed = true;
    } else {
      learnt[learntCount++] = key;
    }
  }

  boolean includes(long addressee) {
    return addressee != EntityKey.NONE
        && (coversAny(addressee, learnt, learntCount)
            || coversAny(addressee, configured, configured.length));
  }

  boolean excludes(long addressee) {
    return addressee != EntityKey.NONE
        && learntCount + configured.length > 0
        && !overflowed
        && !includes(addressee);
  }

  private static boolean coversAny(long addressee, long[] keys, int count) {
    for (int i = 0; i < count; i++) {
      if (EntityKey.coversSender(addressee, keys[i])) {
        return true;
      }
    }
    return false;
  }
}
