package dev.reckoner.config;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.input.TomlSection;
import dev.reckoner.interest.InterestSettings;
import dev.reckoner.interest.RadioSettings;
import dev.reckoner.interest.TypePattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a host's {@code interest} table. */
final class InterestReader {
  /** In the order of their numbers, from 1. */
  private static final double MAX_RANGE_M = 1e10;

  private static final int MAX_BANDS = 256;
  private static final int MAX_MHZ = 1_000_000;
  private static final String BANDS_EXAMPLE = "[[250.9, 251.1]]";

  private InterestReader() {}

  static InterestSettings read(TomlSection section) {
    InterestSettings defaults = InterestSettings.EVERYTHING;
    Map<Integer, Double> rangeByDomainM = new HashMap<>();
    for (String name : InterestSettings.DOMAINS) {
      section
          .optionalNumber(name + "_range_m", 0, MAX_RANGE_M)
          .ifPresent(
              range -> rangeByDomainM.put(InterestSettings.DOMAINS.indexOf(name) + 1, range));
    }
    if (section.has("ownship") && section.has("ownship_position")) {
      throw section.problem("ownship_position", "set this or ownship, not both");
    }
    int nearest =
        section.optionalInteger("nearest", 1, FrameFormat.MAX_ENTITIES).orElse(defaults.nearest());
    return new InterestSettings(
        Values.integers(section, "exercises", 0xFF),
        Values.integers(section, "pdu_types", 0xFF),
        Values.integers(section, "forces", 0xFF),
        section.list("entity_types", TypePattern::parse),
        Values.integers(section, "sites", 0xFFFF),
        Values.integers(section, "applications", 0xFFFF),
        section.optionalNumber("range_m", 0, MAX_RANGE_M).orElse(defaults.rangeM()),
        Map.copyOf(rangeByDomainM),
        section.number("hysteresis", defaults.hysteresis(), 0, 1),
        nearest,
        section.has("nearest")
            ? section.integer("nearest_munitions", nearest, 0, FrameFormat.MAX_ENTITIES)
            : section
                .optionalInteger("nearest_munitions", 0, FrameFormat.MAX_ENTITIES)
                .orElse(nearest),
        Set.copyOf(section.list("always", EntityKey::parseId)),
        section.optionalText("ownship", EntityKey::parseId).orElse(EntityKey.NONE),
        Values.place(section, "ownship_position").orElse(null),
        section.bool("threats_pass", defaults.threatsPass()),
        Values.nanos(section, "threat_hold_s", defaults.threatHoldNanos(), 1, 3600),
        radios(section, defaults.radios()),
        section.bool("management_for_others", defaults.managementForOthers()),
        Set.copyOf(section.list("addressees", InterestReader::addressee)));
  }

  private static RadioSettings radios(TomlSection section, RadioSettings defaults) {
    List<List<Double>> bands = section.numberLists("radio_bands_mhz", BANDS_EXAMPLE);
    if (bands.size() > MAX_BANDS) {
      throw section.problem(
          "radio_bands_mhz", "has " + bands.size() + " bands, and may have " + MAX_BANDS);
    }
    return new RadioSettings(
        bands.stream().map(band -> band(section, band)).toList(),
        section.optionalNumber("radio_range_m", 0, MAX_RANGE_M).orElse(defaults.rangeM()),
        section.bool("follow_own_radios", defaults.followsOwn()));
  }

  private static RadioSettings.Band band(TomlSection section, List<Double> mhz) {
    if (mhz.size() != 2
        || !(0 <= mhz.get(0) && mhz.get(0) <= mhz.get(1) && mhz.get(1) <= MAX_MHZ)) {
      throw section.problem(
          "radio_bands_mhz",
          TomlSection.toml(mhz)
              + ": each band is [lowest, highest] in MHz, from 0 to "
              + MAX_MHZ
              + ", as in "
              + BANDS_EXAMPLE);
    }
    return RadioSettings.Band.ofMhz(mhz.get(0), mhz.get(1));
  }

  private static long addressee(String text) {
    long id = EntityKey.parseSender(text);
    if (!EntityKey.namesApplication(id)) {
      throw new IllegalArgumentException("expected site:application, each from 1 to 65534");
    }
    return id;
  }
}
