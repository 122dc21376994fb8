package dev.reckoner.sim.predict.scenario;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityType;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.model.Area;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.model.Manoeuvres;
import dev.reckoner.sim.model.Platform;
import dev.reckoner.sim.model.Route;
import dev.reckoner.sim.model.Trajectory;
import dev.reckoner.sim.model.TwoState;
import dev.reckoner.sim.predict.track.EndlessTrack;
import dev.reckoner.sim.sender.SendingKeys;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;

/** Reads the groups of entities, and the dead-reckoning rule that is their default. */
final class GroupKeys {
  private enum Kind {
    HIGH_FIDELITY,
    TWO_STATE,
    RECORDED
  }

  /** An Entity State PDU with no parts, inside UDP, IP and Ethernet. */
  private static final int USUAL_PACKET_BITS = 1520;

  private static final double USUAL_FRAME_RATE_HZ = 20;
  private static final double MOST_SCALE = 1000;

  private final Function<Keys, Route> tracks;
  private final Optional<Algorithm> algorithm;
  private final Thresholds unscaled;
  private final double scale;
  private final Thresholds.Metric metric;

  GroupKeys(Keys deadReckoning, Function<Keys, Route> tracks) {
    this.tracks = tracks;
    algorithm = algorithm(deadReckoning);
    unscaled =
        SendingKeys.thresholds(
            deadReckoning::number,
            "position_m",
            Thresholds.MAX_POSITION_M / MOST_SCALE,
            "orientation_deg");
    metric = deadReckoning.choice("metric", Thresholds.Metric.VECTOR);
    scale = deadReckoning.number("scale", 1, 0, MOST_SCALE);
  }

  private static Optional<Algorithm> algorithm(Keys keys) {
    return keys.optionalText("algorithm", SendingKeys::algorithm);
  }

  Scenario.Group read(Keys keys, String name, int site) {
    int count = keys.requiredInteger("count", 0, ScenarioReader.MAX_ENTITIES);
    Kind kind = keys.choice("model", Kind.HIGH_FIDELITY);
    Platform platform =
        kind == Kind.HIGH_FIDELITY ? keys.choice("platform", Platform.STRIKE) : null;
    double frameRateHz =
        keys.optionalNumber("frame_rate_hz", 0.1, 1000)
            .orElse(platform == null ? USUAL_FRAME_RATE_HZ : platform.frameRateHz());
    Scenario.Model model;
    if (platform != null) {
      model =
          moving(
              keys,
              random -> new Manoeuvres(platform, Area.DEFAULT, random.nextLong()),
              platform.entityType(),
              platform.usualAlgorithm());
    } else if (kind == Kind.RECORDED) {
      model =
          moving(
              keys,
              new EndlessTrack(tracks.apply(keys))::from,
              EntityType.of(1, 0, 0, 0, 0, 0, 0),
              Algorithm.RVW);
    } else {
      model = distribution(keys, frameRateHz);
    }
    return new Scenario.Group(
        name,
        site,
        count,
        keys.integer("per_simulator", 1, 1, ScenarioReader.MAX_ENTITIES),
        frameRateHz,
        keys.integer("packet_bits", USUAL_PACKET_BITS, 256, 1518 * 8),
        model);
  }

  private Scenario.Model moving(
      Keys keys,
      Function<SplittableRandom, Trajectory> trajectories,
      long entityType,
      Algorithm usual) {
    Thresholds thresholds =
        new Thresholds(
            scale
                * keys.optionalNumber("position_m", 0, Thresholds.MAX_POSITION_M / MOST_SCALE)
                    .orElse(unscaled.positionM()),
            metric,
            0,
            Thresholds.MAX_POSITION_M,
            Math.min(
                scale
                    * keys.optionalNumber("orientation_deg", 0, Thresholds.ANY_ORIENTATION)
                        .orElse(unscaled.orientationDegrees()),
                Thresholds.ANY_ORIENTATION),
            unscaled.heartbeatS());
    return new Scenario.Moving(
        trajectories, entityType, algorithm(keys).or(() -> algorithm).orElse(usual), thresholds);
  }

  private static Scenario.Model distribution(Keys keys, double frameRateHz) {
    double lowHz = keys.requiredNumber("low_rate_hz", 0, 1000);
    double lowS = keys.requiredNumber("low_mean_s", 0.01, 1e7);
    double highHz = keys.requiredNumber("high_rate_hz", lowHz, 1000);
    if (highHz > frameRateHz) {
      throw keys.problem(
          "high_rate_hz",
          "an entity sends at most once a frame, and frame_rate_hz is "
              + Bounds.plain(frameRateHz));
    }
    return new Scenario.Distribution(
        new TwoState(lowHz, lowS, highHz, keys.requiredNumber("high_mean_s", 0.01, 1e7)));
  }
}
