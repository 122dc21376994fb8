package dev.reckoner.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.box.Setup;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.emitters.EmitterTimeouts;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.geodesy.Place;
import dev.reckoner.interest.RadioSettings;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.WorldSettings.Heartbeat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each key changes its own setting and no other. The core's tests show what the settings do. */
class KeysTest {
  private static final String DIS_HOST =
      "\n[[dis_host]]\nname = 'dis'\nlisten = '127.0.0.1:1'\nsend_to = '127.0.0.1:2'\n";

  private static Arguments key(String toml, Consumer<Setup> setting) {
    return Arguments.of(toml, new Setup(setting));
  }

  static Stream<Arguments> keysOfTheBox() {
    return Stream.of(
        key("", set -> {}),
        key("lan.exercises = [1]", set -> set.exercises = Set.of(1)),
        key("world.max_entities = 3", set -> set.maxEntities = 3),
        key("world.max_freeze_s = 30", set -> set.maxFreezeNanos = 30 * Nanos.SECOND),
        key(
            "world.heartbeat = [{ kind = 1, domain = 2, heartbeat_s = 55 }, { kind = 1, heartbeat_s = 1 }]",
            set ->
                set.heartbeatsByType =
                    List.of(
                        new Heartbeat(1, 2, 55 * Nanos.SECOND, 60 * Nanos.SECOND),
                        new Heartbeat(1, Heartbeat.ANY, Nanos.SECOND, 60 * Nanos.SECOND))),
        key(
            "world.total_acceleration_senders = ['1:2']",
            set -> set.totalAccelerationSenders = Set.of(EntityKey.parseSender("1:2"))),
        key("diagnosis.scorecard = false", set -> set.scorecard = false),
        key("diagnosis.scorecard = true", set -> set.scorecard = true),
        key("frames.rate_hz = 30", set -> set.frameRateHz = 30),
        key("frames.coordinates = 'geodetic'", set -> set.coordinates = Coordinates.GEODETIC),
        key(
            "frames = { coordinates = 'local', origin = [48.1, 11.6, 500] }",
            set -> {
              set.coordinates = Coordinates.LOCAL;
              set.origin = new Place(48.1, 11.6, 500);
            }),
        key("frames.smoothing_s = 0.5", set -> set.smoothingS = 0.5),
        key("frames.snap_m = 20", set -> set.snapM = 20),
        key("frames.interest.exercises = [1]", set -> set.frameHost.exercises = Set.of(1)),
        key("frames.interest.pdu_types = [1, 23]", set -> set.frameHost.pduTypes = Set.of(1, 23)),
        key("frames.interest.forces = [1]", set -> set.frameHost.forces = Set.of(1)),
        key(
            "frames.interest.entity_types = ['2', '1:2:*']",
            set -> set.frameHost.entityTypes = List.of("2", "1:2:*")),
        key("frames.interest.sites = [1]", set -> set.frameHost.sites = Set.of(1)),
        key("frames.interest.applications = [1]", set -> set.frameHost.applications = Set.of(1)),
        key("frames.interest.range_m = 50", set -> set.frameHost.rangeM = 50),
        key(
            "frames.interest.land_range_m = 50",
            set -> set.frameHost.rangeByDomainM = Map.of(1, 50.0)),
        key("frames.interest.nearest_munitions = 0", set -> set.frameHost.nearestMunitions = 0),
        key("frames.interest.threats_pass = false", set -> set.frameHost.threatsPass = false),
        key(
            "frames.interest.threat_hold_s = 5",
            set -> set.frameHost.threatHoldNanos = 5 * Nanos.SECOND),
        key(
            "frames.interest.radio_bands_mhz = [[250.9, 251.1], [243, 243]]",
            set ->
                set.frameHost.radioBands =
                    List.of(
                        new RadioSettings.Band(250_900_000, 251_100_000),
                        new RadioSettings.Band(243_000_000, 243_000_000))),
        key("frames.interest.radio_range_m = 50", set -> set.frameHost.radioRangeM = 50),
        key(
            "frames.interest.follow_own_radios = true",
            set -> set.frameHost.followOwnRadios = true),
        key(
            "frames.interest.management_for_others = false",
            set -> set.frameHost.managementForOthers = false),
        key(
            "frames.interest.addressees = ['9:8']",
            set -> set.frameHost.addressees = Set.of(EntityKey.parseSender("9:8"))),
        key(
            "world = { transmitter_timeout_s = 1, iff_timeout_s = 2, emission_timeout_s = 3, designator_timeout_s = 4 }",
            set ->
                set.emitterTimeouts =
                    new EmitterTimeouts(
                        Nanos.SECOND, 2 * Nanos.SECOND, 3 * Nanos.SECOND, 4 * Nanos.SECOND)),
        key("frames.interest.nearest = 2", set -> set.frameHost.nearest = 2),
        key(
            "frames.interest.always = ['1:1:9']",
            set -> set.frameHost.always = Set.of(EntityKey.parseId("1:1:9"))),
        key("frames.interest.ownship = '5:5:5'", set -> set.frameHost.ownship = "5:5:5"),
        key(
            "frames.interest.ownship_position = [1, 2, 3]",
            set -> set.frameHost.ownshipPosition = new Place(1, 2, 3)));
  }

  static Stream<Arguments> keysOfADisHost() {
    return Stream.of(
        key("max_packets_per_second = 100", set -> set.maxPacketsPerSecond = 100),
        key(
            "max_packets_per_second = 100\nburst = 10",
            set -> {
              set.maxPacketsPerSecond = 100;
              set.burst = 10;
            }),
        key("heartbeat_s = 2", set -> set.heartbeatNanos = 2 * Nanos.SECOND),
        key("bundle = true", set -> set.bundleBytes = 1400),
        key("interest.forces = [2]", set -> set.disHost.forces = Set.of(2)),
        key(
            "interest.ownship_position = [0, 0, 0]",
            set -> set.disHost.ownshipPosition = Setup.ORIGIN));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("keysOfTheBox")
  void aKeyOfTheBoxReachesItsSetting(String toml, Setup expected) {
    assertSettings(Config.parse(toml + DIS_HOST), expected);
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("keysOfADisHost")
  void aKeyOfADisHostReachesItsSetting(String toml, Setup expected) {
    assertSettings(Config.parse(DIS_HOST + toml), expected);
  }

  private static void assertSettings(Config config, Setup expected) {
    assertThat(config.box()).isEqualTo(expected.boxSettings());
    assertThat(config.framePorts().get(0).settings()).isEqualTo(expected.frameSettings());
    assertThat(config.disHosts().get(0).settings()).isEqualTo(expected.disHostSettings());
  }
}
