package dev.reckoner.config;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.input.TomlSection;
import dev.reckoner.interest.InterestSettings;
import dev.reckoner.interest.TypePattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a host's {@code interest} table. */
final class InterestReader {
  /** In the order of their numbers, from 1. */
  private static final List<String> DOMAINS =
      List.of("land", "air", "surface", "subsurface", "space");

  private static final double MAX_RANGE_M = 1e10;

  private InterestReader() {}

  static InterestSettings read(TomlSection section) {
    InterestSettings defaults = InterestSettings.EVERYTHING;
    Map<Integer, Double> rangeByDomainM = new HashMap<>();
    for (String name : DOMAINS) {
      section
          .optionalNumber(name + "_range_m", 0, MAX_RANGE_M)
          .ifPresent(range -> rangeByDomainM.put(DOMAINS.indexOf(name) + 1, range));
    }
    if (section.has("ownship") && section.has("ownship_position")) {
      throw section.problem("ownship_position", "set this or ownship, not both");
    }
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
        section.optionalInteger("nearest", 1, FrameFormat.MAX_ENTITIES).orElse(defaults.nearest()),
        Set.copyOf(section.list("always", EntityKey::parseId)),
        section.optionalText("ownship", EntityKey::parseId).orElse(EntityKey.NONE),
        Values.place(section, "ownship_position").orElse(null));
  }
}
