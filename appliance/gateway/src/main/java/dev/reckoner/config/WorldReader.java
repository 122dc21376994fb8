package dev.reckoner.config;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.emitters.EmitterTimeouts;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.input.TomlSection;
import dev.reckoner.world.WorldSettings;
import dev.reckoner.world.WorldSettings.Heartbeat;
import java.util.Set;

/** Reads the {@code [world]} table. */
final class WorldReader {
  private static final double DAY_S = 86_400;

  private WorldReader() {}

  static WorldSettings read(TomlSection section, Set<Integer> exercises, boolean scorecard) {
    WorldSettings defaults = WorldSettings.DEFAULT;
    int maxEntities =
        section.integer(
            "max_entities",
            MemoryRoom.ofThisMachine().defaultMaxEntities(),
            1,
            FrameFormat.MAX_ENTITIES);
    Heartbeat heartbeat = heartbeat(section, Heartbeat.ANY, Heartbeat.ANY, defaults.heartbeat());
    return new WorldSettings(
        maxEntities,
        exercises,
        heartbeat,
        section.sections("heartbeat").stream()
            .map(rule -> heartbeat(rule, code(rule, "kind"), code(rule, "domain"), heartbeat))
            .toList(),
        section.number("timeout_multiplier", defaults.timeoutMultiplier(), 1, 100),
        emitterTimeouts(section, defaults.emitterTimeouts()),
        Values.nanos(section, "clock_tolerance_s", defaults.clockToleranceNanos(), 0, 10),
        Values.nanos(section, "max_freeze_s", defaults.maxFreezeNanos(), 1, 7 * DAY_S),
        Set.copyOf(section.list("total_acceleration_senders", EntityKey::parseSender)),
        scorecard);
  }

  private static EmitterTimeouts emitterTimeouts(TomlSection section, EmitterTimeouts defaults) {
    return new EmitterTimeouts(
        Values.nanos(section, "transmitter_timeout_s", defaults.transmitterNanos(), 1, DAY_S),
        Values.nanos(section, "iff_timeout_s", defaults.iffNanos(), 1, DAY_S),
        Values.nanos(section, "emission_timeout_s", defaults.emissionNanos(), 1, DAY_S),
        Values.nanos(section, "designator_timeout_s", defaults.designatorNanos(), 1, DAY_S));
  }

  private static int code(TomlSection rule, String key) {
    return rule.optionalInteger(key, 0, 0xFF).orElse(Heartbeat.ANY);
  }

  private static Heartbeat heartbeat(
      TomlSection section, int kind, int domain, Heartbeat fallback) {
    long nanos = Values.nanos(section, "heartbeat_s", fallback.nanos(), 0.01, DAY_S);
    return new Heartbeat(
        kind,
        domain,
        nanos,
        Values.nanos(
            section,
            "stationary_heartbeat_s",
            Math.max(nanos, fallback.stationaryNanos()),
            0.01,
            DAY_S));
  }
}
