package dev.reckoner.sim.traffic;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.model.Area;
import dev.reckoner.sim.model.Bounds;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides a run of generated traffic. Start from {@link #of}.
 *
 * @param algorithm for every platform, or null for each one's usual algorithm
 */
public record TrafficSettings(
    int entities,
    long seed,
    double seconds,
    Mix mix,
    Thresholds thresholds,
    @Nullable Algorithm algorithm,
    int exercise,
    int version,
    int site,
    Area area,
    BattleSettings battle) {
  public static final int MAX_ENTITIES = 250_000;
  public static final double MAX_SECONDS = 1e7;

  public TrafficSettings {
    Bounds.check("the number of entities", entities, 1, MAX_ENTITIES);
    Bounds.check("the number of seconds", seconds, 0, MAX_SECONDS);
    Bounds.check("the exercise", exercise, 1, 255);
    Bounds.check("the DIS version", version, 4, 7);
    Bounds.check("the site", site, 1, 65_533);
    battle.checkFits(entities, version);
  }

  /** The default mix, thresholds and area, as site 1 of exercise 1 in DIS 7. */
  public static TrafficSettings of(int entities, long seed, double seconds) {
    return new TrafficSettings(
        entities,
        seed,
        seconds,
        Mix.DEFAULT,
        Thresholds.DEFAULT,
        null,
        1,
        7,
        1,
        Area.DEFAULT,
        BattleSettings.NONE);
  }

  public TrafficSettings withMix(Mix mix) {
    return new TrafficSettings(
        entities, seed, seconds, mix, thresholds, algorithm, exercise, version, site, area, battle);
  }

  public TrafficSettings withSending(Thresholds thresholds, @Nullable Algorithm algorithm) {
    return new TrafficSettings(
        entities, seed, seconds, mix, thresholds, algorithm, exercise, version, site, area, battle);
  }

  public TrafficSettings withBattle(BattleSettings battle) {
    return new TrafficSettings(
        entities, seed, seconds, mix, thresholds, algorithm, exercise, version, site, area, battle);
  }

  public TrafficSettings withIdentity(int exercise, int version, int site) {
    return new TrafficSettings(
        entities, seed, seconds, mix, thresholds, algorithm, exercise, version, site, area, battle);
  }
}
