package dev.reckoner.sim.faults;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.oracle.IdSwap;

/** Draws a box's configuration. The first frame host has no filter, and so shows the world. */
final class Setups {
  static final long HEARTBEAT_NANOS = Nanos.SECOND;
  static final long MAX_FREEZE_NANOS = 8 * Nanos.SECOND;
  static final int HOSTS = 4;

  /** It knows one of the LAN's senders by another name, and gets only version 7. */
  static final String TRANSLATED_HOST = "two";

  static final IdSwap ID_SWAP = new IdSwap(1, 1);

  private Setups() {}

  static String draw(Dice dice) {
    return """
        name = "faults"
        diagnosis = { recorder_mib = 0, scorecard = %b }
        world = { max_entities = 256, heartbeat_s = 1, stationary_heartbeat_s = 2, max_freeze_s = 8 }
        [frames]
        rate_hz = %d
        %s[[frame_host]]
        name = "filtered"
        listen = "127.0.0.1:0"
        rate_hz = %d
        %s%s%s%s"""
        .formatted(
            dice.chance(0.8),
            dice.oneOf(10, 10, 10, 20, 20, 60),
            poses(dice),
            dice.oneOf(5, 5, 10, 30),
            poses(dice),
            interest(dice),
            disHost("one", dice),
            disHost(TRANSLATED_HOST, dice) + "dis_version = 7\n" + ID_SWAP.setting());
  }

  static String withHighCaps(String toml) {
    return toml.replaceAll("(?m)^burst.*", "")
        .replaceAll("(max_packets_per_second = )\\d+", "$15000");
  }

  private static String poses(Dice dice) {
    return maybe(dice, 0.4, "smoothing_s = 0." + dice.from(1, 5))
        + switch (dice.from(0, 2)) {
          case 0 -> "coordinates = 'geodetic'\n";
          case 1 -> "coordinates = 'local'\norigin = [0, 0, 0]\n";
          default -> "";
        };
  }

  private static String disHost(String name, Dice dice) {
    int cap = dice.oneOf(10, 20, 40, 80, 200, 1000);
    return "[[dis_host]]\nname = '"
        + name
        + "'\nlisten = '127.0.0.1:0'\nsend_to = '127.0.0.1:9'\n"
        + maybe(
            dice,
            0.8,
            "max_packets_per_second = "
                + cap
                + "\n"
                + maybe(dice, 0.5, "burst = " + dice.oneOf(1, 2, cap / 2, cap)))
        + "heartbeat_s = "
        + dice.from(1, 3)
        + "\n"
        + maybe(dice, 0.3, "bundle = true\nbundle_bytes = " + dice.oneOf(256, 600, 1400))
        + interest(dice);
  }

  private static String interest(Dice dice) {
    return maybe(dice, 0.2, "interest.forces = [1, 2]")
        + maybe(dice, 0.2, "interest.sites = [1, 9]")
        + maybe(dice, 0.1, "interest.exercises = [1]")
        + maybe(dice, 0.1, "interest.entity_types = ['1:2']")
        + maybe(dice, 0.2, "interest.pdu_types = [1, 2, 3, 13, 14, 72]")
        + maybe(dice, 0.3, "interest.range_m = " + dice.from(1000, 4000))
        + maybe(dice, 0.1, "interest.air_range_m = " + dice.from(1000, 4000))
        + maybe(dice, 0.2, "interest.nearest = " + dice.from(1, 12))
        + maybe(dice, 0.2, "interest.always = ['1:1:1']")
        + maybe(dice, 0.5, "interest.ownship_position = [0, 0, 0]");
  }

  private static String maybe(Dice dice, double share, String line) {
    return dice.chance(share) ? line + "\n" : "";
  }
}
