package dev.reckoner.world;

import dev.reckoner.dis.EntityType;
import dev.reckoner.emitters.EmitterTimeouts;
import dev.reckoner.math.Nanos;
import java.util.List;
import java.util.Set;

/**
 * The rules of the world.
 *
 * @param exercises those taken; empty takes all
 * @param totalAccelerationSenders IDs {@code site:application:0} of senders whose body-axis
 *     acceleration includes the centripetal term
 * @param scorecard whether each report is also measured against the last, for the scorecard
 */
public record WorldSettings(
    int maxEntities,
    Set<Integer> exercises,
    Heartbeat heartbeat,
    List<Heartbeat> heartbeatsByType,
    double timeoutMultiplier,
    EmitterTimeouts emitterTimeouts,
    long clockToleranceNanos,
    long maxFreezeNanos,
    Set<Long> totalAccelerationSenders,
    boolean scorecard) {

  public static final WorldSettings DEFAULT =
      new WorldSettings(
          131_072,
          Set.of(),
          new Heartbeat(Heartbeat.ANY, Heartbeat.ANY, 5 * Nanos.SECOND, 60 * Nanos.SECOND),
          List.of(),
          2.4,
          EmitterTimeouts.DEFAULT,
          250 * Nanos.MILLISECOND,
          3600 * Nanos.SECOND,
          Set.of(),
          true);

  /** How often entities of a kind and domain report. Stationary applies to version 7 only. */
  public record Heartbeat(int kind, int domain, long nanos, long stationaryNanos) {
    public static final int ANY = -1;

    boolean covers(long entityType) {
      return (kind == ANY || kind == EntityType.kind(entityType))
          && (domain == ANY || domain == EntityType.domain(entityType));
    }
  }

  public WorldSettings withMaxEntities(int entities) {
    return new WorldSettings(
        entities,
        exercises,
        heartbeat,
        heartbeatsByType,
        timeoutMultiplier,
        emitterTimeouts,
        clockToleranceNanos,
        maxFreezeNanos,
        totalAccelerationSenders,
        scorecard);
  }
}
