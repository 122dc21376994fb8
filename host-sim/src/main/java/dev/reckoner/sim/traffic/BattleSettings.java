package dev.reckoner.sim.traffic;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.input.BadInputException;
import dev.reckoner.sim.model.Bounds;

/**
 * What platforms do besides moving and shooting now and then. Start from {@link #NONE}.
 *
 * @param talkPercent the share of the time in which somebody speaks on a net
 * @param radars how many platforms carry one
 * @param transponders how many platforms send IFF
 * @param salvoRounds the rounds of each salvo, or 0 for no salvos
 * @param ownshipId the entity that half the tracks and half the Data PDUs are for, without its
 *     exercise, or {@link EntityKey#NONE}
 */
public record BattleSettings(
    int radioNets,
    int radiosPerNet,
    double talkPercent,
    int radars,
    int transponders,
    double dataPerSecond,
    int salvoRounds,
    double salvoEveryS,
    long ownshipId) {
  public static final int FIRST_VERSION_WITH_IFF = 6;
  public static final int MAX_NETS = 100;
  public static final int MAX_RADIOS_PER_NET = 100;
  public static final double MAX_DATA_PER_SECOND = 100_000;
  public static final int MAX_SALVO_ROUNDS = 10_000;
  public static final double MIN_SALVO_EVERY_S = Salvos.LENGTH_S;

  public static final BattleSettings NONE =
      new BattleSettings(0, 4, 30, 0, 0, 0, 0, 20, EntityKey.NONE);

  public BattleSettings {
    Bounds.check("the number of radio nets", radioNets, 0, MAX_NETS);
    Bounds.check("the number of radios on a net", radiosPerNet, 1, MAX_RADIOS_PER_NET);
    Bounds.check("the percentage of talk", talkPercent, 1, 100);
    Bounds.check("the number of radars", radars, 0, TrafficSettings.MAX_ENTITIES);
    Bounds.check("the number of transponders", transponders, 0, TrafficSettings.MAX_ENTITIES);
    Bounds.check("the Data PDUs a second", dataPerSecond, 0, MAX_DATA_PER_SECOND);
    Bounds.check("the rounds of a salvo", salvoRounds, 0, MAX_SALVO_ROUNDS);
    Bounds.check(
        "the seconds between salvos", salvoEveryS, MIN_SALVO_EVERY_S, TrafficSettings.MAX_SECONDS);
  }

  /** The centre of a net's channel. Nets are numbered from 1. */
  public static int frequencyMhz(int net) {
    return 250 + net;
  }

  public BattleSettings withRadios(int radioNets, double talkPercent) {
    return new BattleSettings(
        radioNets,
        radiosPerNet,
        talkPercent,
        radars,
        transponders,
        dataPerSecond,
        salvoRounds,
        salvoEveryS,
        ownshipId);
  }

  public BattleSettings withEmitters(int radars, int transponders) {
    return new BattleSettings(
        radioNets,
        radiosPerNet,
        talkPercent,
        radars,
        transponders,
        dataPerSecond,
        salvoRounds,
        salvoEveryS,
        ownshipId);
  }

  public BattleSettings withData(double dataPerSecond, long ownshipId) {
    return new BattleSettings(
        radioNets,
        radiosPerNet,
        talkPercent,
        radars,
        transponders,
        dataPerSecond,
        salvoRounds,
        salvoEveryS,
        ownshipId);
  }

  void checkFits(int entities, int version) {
    Bounds.check("the number of radars, at one a platform,", radars, 0, entities);
    Bounds.check("the number of transponders, at one a platform,", transponders, 0, entities);
    if (transponders > 0 && version < FIRST_VERSION_WITH_IFF) {
      throw new BadInputException(
          "transponders need DIS 6 or 7; version " + version + " has no IFF PDU");
    }
  }
}
