package dev.reckoner.sim.check.verify;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.input.TomlSection;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.model.Area;
import dev.reckoner.sim.sender.SendingKeys;
import dev.reckoner.sim.traffic.BattleSettings;
import dev.reckoner.sim.traffic.Mix;
import dev.reckoner.sim.traffic.Traffic;
import dev.reckoner.sim.traffic.TrafficSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongFunction;

/** Reads a scenario's {@code [traffic]} table. */
final class TrafficReader {
  private TrafficReader() {}

  static LongFunction<DatagramStream> read(TomlSection section) {
    Optional<Path> capture = section.optionalText("capture", section::resolve);
    if (capture.isPresent()) {
      Optional<Integer> port = section.optionalInteger("port", 1, 0xFFFF);
      if (!Files.isRegularFile(capture.get()) && !Files.isDirectory(capture.get())) {
        throw section.problem("capture", capture.get() + ": no such file");
      }
      return seed -> {
        CaptureReader reader = CaptureReader.open(capture.get()).onlyDis();
        return port.map(reader::onlyPort).orElse(reader);
      };
    }
    int entities = section.integer("entities", 100, 1, TrafficSettings.MAX_ENTITIES);
    double seconds = section.number("seconds", 60, 1, VerifyScenario.MAX_SECONDS);
    Mix mix = section.text("mix", Mix.DEFAULT_TEXT, Mix::parse);
    Thresholds thresholds =
        SendingKeys.thresholds(
            section::number,
            "threshold_m",
            Thresholds.MAX_POSITION_M,
            "orientation_threshold_degrees");
    Algorithm algorithm = section.optionalText("algorithm", SendingKeys::algorithm).orElse(null);
    int exercise = section.integer("exercise", 1, 1, 255);
    int version = section.integer("dis_version", 7, 4, 7);
    int site = section.integer("site", 1, 1, 65_533);
    Area area =
        new Area(
            section.number("latitude", Area.DEFAULT.latitudeDegrees(), -80, 80),
            section.number("longitude", Area.DEFAULT.longitudeDegrees(), -180, 180),
            section.number("radius_m", Area.DEFAULT.radiusM(), 100, 500_000));
    BattleSettings battle = battle(section, entities, version);
    return seed ->
        new Traffic(
            new TrafficSettings(
                entities,
                seed,
                seconds,
                mix,
                thresholds,
                algorithm,
                exercise,
                version,
                site,
                area,
                battle));
  }

  private static BattleSettings battle(TomlSection section, int entities, int version) {
    BattleSettings none = BattleSettings.NONE;
    BattleSettings battle =
        new BattleSettings(
            section.integer("radio_nets", none.radioNets(), 0, BattleSettings.MAX_NETS),
            section.integer(
                "radios_per_net", none.radiosPerNet(), 1, BattleSettings.MAX_RADIOS_PER_NET),
            section.number("talk_percent", none.talkPercent(), 1, 100),
            section.integer("radars", none.radars(), 0, entities),
            section.integer("transponders", none.transponders(), 0, entities),
            section.number(
                "data_per_second", none.dataPerSecond(), 0, BattleSettings.MAX_DATA_PER_SECOND),
            section.integer("salvo_rounds", none.salvoRounds(), 0, BattleSettings.MAX_SALVO_ROUNDS),
            section.number(
                "salvo_every_s",
                none.salvoEveryS(),
                BattleSettings.MIN_SALVO_EVERY_S,
                VerifyScenario.MAX_SECONDS),
            section.optionalText("ownship", EntityKey::parseId).orElse(none.ownshipId()));
    if (battle.transponders() > 0 && version < BattleSettings.FIRST_VERSION_WITH_IFF) {
      throw section.problem(
          "transponders", "need dis_version 6 or 7; earlier ones have no IFF PDU");
    }
    return battle;
  }
}
