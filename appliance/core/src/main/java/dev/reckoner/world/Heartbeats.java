package dev.reckoner.world;

import dev.reckoner.world.WorldSettings.Heartbeat;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * How often each kind of entity reports and when it times out, worked out once for the settings.
 */
final class Heartbeats {
  private final Heartbeat[] rules;

  // Two for each rule, the second for stationary entities; the last two are the default's.
  private final long[] heartbeatNanos;
  private final long[] timeoutNanos;

  Heartbeats(WorldSettings settings) {
    rules = settings.heartbeatsByType().toArray(Heartbeat[]::new);
    heartbeatNanos =
        Stream.concat(Stream.of(rules), Stream.of(settings.heartbeat()))
            .flatMapToLong(rule -> LongStream.of(rule.nanos(), rule.stationaryNanos()))
            .toArray();
    timeoutNanos =
        LongStream.of(heartbeatNanos)
            .map(nanos -> Math.round(nanos * settings.timeoutMultiplier()))
            .toArray();
  }

  long heartbeatNanos(Entity entity) {
    return heartbeatNanos[indexOf(entity)];
  }

  long timeoutNanos(Entity entity) {
    return timeoutNanos[indexOf(entity)];
  }

  /** The first rule that covers the type decides. */
  private int indexOf(Entity entity) {
    int rule = 0;
    while (rule < rules.length && !rules[rule].covers(entity.type())) {
      rule++;
    }
    return 2 * rule + (entity.isStationary() ? 1 : 0);
  }
}
