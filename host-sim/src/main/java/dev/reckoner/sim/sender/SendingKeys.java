package dev.reckoner.sim.sender;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.input.TomlSection;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.model.Bounds;

/** Reads the keys that say how entities send, which both kinds of scenario file have. */
public final class SendingKeys {
  /** A table of a scenario, from which a number is read and checked against its bounds. */
  public interface NumberTable {
    double number(String key, double fallback, double least, double most);
  }

  private SendingKeys() {}

  /** Reads {@code heartbeat_s} and the two thresholds, which the kinds of file name differently. */
  public static Thresholds thresholds(
      NumberTable table, String positionKey, double mostPositionM, String orientationKey) {
    Thresholds usual = Thresholds.DEFAULT;
    return Thresholds.of(
        table.number(positionKey, usual.positionM(), 0, mostPositionM),
        table.number(orientationKey, usual.orientationDegrees(), 0, Thresholds.ANY_ORIENTATION),
        table.number(
            "heartbeat_s",
            usual.heartbeatS(),
            Thresholds.MIN_HEARTBEAT_S,
            Thresholds.MAX_HEARTBEAT_S));
  }

  /** Refuses thresholds that are out of range, in words for the user who gave them. */
  public static Thresholds checked(Thresholds given) {
    Bounds.check("the position threshold", given.positionM(), 0, Thresholds.MAX_POSITION_M);
    Bounds.check("the speed scale", given.speedScaleS(), 0, Thresholds.MAX_SPEED_SCALE_S);
    Bounds.check(
        "the largest threshold",
        given.mostPositionM(),
        given.positionM(),
        Thresholds.MAX_POSITION_M);
    Bounds.check(
        "the orientation threshold", given.orientationDegrees(), 0, Thresholds.ANY_ORIENTATION);
    Bounds.check(
        "the heartbeat",
        given.heartbeatS(),
        Thresholds.MIN_HEARTBEAT_S,
        Thresholds.MAX_HEARTBEAT_S);
    return given;
  }

  public static Algorithm algorithm(String text) {
    return TomlSection.parseChoice(Algorithm.class, text);
  }
}
