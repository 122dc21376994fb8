package dev.reckoner.sim.traffic;

import dev.reckoner.input.TomlSection;
import dev.reckoner.sim.model.Platform;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/** The share of each platform among the entities, written as {@code fighter=1,tank=3}. */
public record Mix(Map<Platform, Double> weights) {
  public static final String DEFAULT_TEXT =
      "fighter=10,strike=15,transport=5,helicopter=10,tank=30,truck=20,ship=10";
  public static final Mix DEFAULT = parse(DEFAULT_TEXT);

  public Mix {
    if (weights.values().stream().anyMatch(weight -> !(weight >= 0 && weight <= 1e9))
        || weights.values().stream().noneMatch(weight -> weight > 0)) {
      throw new IllegalArgumentException("shares must be from 0 to 1000000000, and not all 0");
    }
    weights = Collections.unmodifiableMap(new EnumMap<>(weights));
  }

  /** A name without a share counts as 1. */
  public static Mix parse(String text) {
    Map<Platform, Double> weights = new EnumMap<>(Platform.class);
    for (String item : text.split(",", -1)) {
      String[] parts = item.split("=", 2);
      try {
        double weight = parts.length == 1 ? 1 : Double.parseDouble(parts[1]);
        weights.merge(TomlSection.parseChoice(Platform.class, parts[0]), weight, Double::sum);
      } catch (NumberFormatException e) {
        throw new IllegalArgumentException("expected a number after " + parts[0] + "=", e);
      }
    }
    return new Mix(weights);
  }

  /** Deals out the platforms so that every run of entities is close to the shares. */
  Platform[] deal(int entities) {
    Platform[] kinds = weights.keySet().toArray(Platform[]::new);
    double[] shares = weights.values().stream().mapToDouble(weight -> weight).toArray();
    double total = Arrays.stream(shares).sum();
    double[] owed = new double[kinds.length];
    Platform[] dealt = new Platform[entities];
    for (int i = 0; i < entities; i++) {
      int most = 0;
      for (int k = 0; k < kinds.length; k++) {
        owed[k] += shares[k];
        most = owed[k] > owed[most] ? k : most;
      }
      owed[most] -= total;
      dealt[i] = kinds[most];
    }
    return dealt;
  }
}
