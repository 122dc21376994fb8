package dev.reckoner.disfeed;

/**
 * The queues in which PDUs wait for a DIS host. Each is in order, and a flood fills only its own.
 */
enum Lane {
  EVENTS(8),
  VOICE(1),
  /** States of emitters and radios that an entity's first state, or a Signal, has called for. */
  FOLLOWERS(1),
  /** Such states that have changed, or that the host would soon time out. */
  NEWS(2),
  /** Data that is addressed to this host. */
  ADDRESSED(2),
  DATA(4),
  /** States of emitters and radios that the host already has. */
  REPEATS(1),
  /** Data that is addressed to somebody else. */
  ELSEWHERE(1);

  final int maxBytes;

  Lane(int maxMebibytes) {
    maxBytes = maxMebibytes << 20;
  }
}
