package dev.reckoner.sim.exercise;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.input.BadInputException;
import dev.reckoner.sim.traffic.BattleSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code traffic} for radios, radars, IFF, data and salvos. */
final class BattleOptions {
  @Option(
      names = "--radio-nets",
      paramLabel = "N",
      description = "Voice nets, on 251 MHz, 252 MHz and so on.")
  private int radioNets = BattleSettings.NONE.radioNets();

  @Option(names = "--radios-per-net", paramLabel = "N", description = "They speak one at a time.")
  private int radiosPerNet = BattleSettings.NONE.radiosPerNet();

  @Option(
      names = "--talk-percent",
      paramLabel = "PERCENT",
      description = "Of the time that each net is in use.")
  private double talkPercent = BattleSettings.NONE.talkPercent();

  @Option(
      names = "--radars",
      paramLabel = "N",
      description = "Platforms with a radar, which searches and sometimes tracks.")
  private int radars = BattleSettings.NONE.radars();

  @Option(names = "--transponders", paramLabel = "N", description = "Platforms that send IFF.")
  private int transponders = BattleSettings.NONE.transponders();

  @Option(names = "--data-per-second", paramLabel = "N", description = "Data PDUs, in all.")
  private double dataPerSecond = BattleSettings.NONE.dataPerSecond();

  @Option(
      names = "--salvo-rounds",
      paramLabel = "N",
      description = "Rounds that are fired within one second.")
  private int salvoRounds = BattleSettings.NONE.salvoRounds();

  @Option(names = "--salvo-every", paramLabel = "S", description = "Time between salvos.")
  private double salvoEveryS = BattleSettings.NONE.salvoEveryS();

  @Option(
      names = "--ownship",
      paramLabel = "ID",
      description = "The entity that half the tracks and half the Data PDUs are for.")
  private @Nullable String ownship;

  BattleSettings settings() {
    long ownshipId;
    try {
      ownshipId = ownship == null ? EntityKey.NONE : EntityKey.parseId(ownship);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--ownship " + ownship + ": " + e.getMessage(), e);
    }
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
}
