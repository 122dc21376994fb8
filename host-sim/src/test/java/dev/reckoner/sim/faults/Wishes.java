package dev.reckoner.sim.faults;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.interest.InterestSettings;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a host's interest settings ask for, worked out apart from the box. */
record Wishes(InterestSettings settings) {
  /** How far entities close on each other between the box's choice and the host's picture. */
  private static final double LAG_M = 60;

  boolean dependOnPlace() {
    return Double.isFinite(settings.rangeM())
        || !settings.rangeByDomainM().isEmpty()
        || settings.nearest() < Integer.MAX_VALUE;
  }

  boolean allowPdu(long key, int type) {
    return allows(settings.exercises(), EntityKey.exercise(key))
        && allows(settings.pduTypes(), type);
  }

  /** By every rule that does not depend on place. */
  boolean allowEntity(long key) {
    return allows(settings.exercises(), EntityKey.exercise(key))
        && (isAlways(key)
            || (allows(settings.sites(), EntityKey.site(key))
                && allows(settings.forces(), Wire.force(key))
                && (settings.entityTypes().isEmpty() || Wire.domain(key) == 2)));
  }

  private boolean isAlways(long key) {
    return settings.always().contains(EntityKey.id(key));
  }

  private static boolean allows(Set<Integer> wanted, int value) {
    return wanted.isEmpty() || wanted.contains(value);
  }

  /**
   * Checks the choice of entities that a host holds.
   *
   * @param rangesM the true range of each entity that the other rules allow
   * @param carried a number of entities that the host's cap can surely carry
   */
  void checkChoice(Set<Long> held, Map<Long, Double> rangesM, int carried) {
    double slack = 1 + settings.hysteresis();
    List<Long> chosen = held.stream().filter(key -> !isAlways(key)).toList();
    double farthestM =
        chosen.stream().mapToDouble(key -> requireNonNull(rangesM.get(key))).max().orElse(0);
    boolean full = chosen.size() >= settings.nearest() || held.size() >= carried;
    assertTrue(chosen.size() <= settings.nearest(), "more entities than the nearest asked for");
    rangesM.forEach(
        (key, rangeM) -> {
          double reachM =
              settings.rangeByDomainM().getOrDefault(Wire.domain(key), settings.rangeM());
          boolean right =
              held.contains(key)
                  ? isAlways(key) || rangeM <= reachM * slack + LAG_M
                  : !isAlways(key)
                      && (rangeM >= reachM - LAG_M
                          || (full && rangeM >= farthestM / slack - LAG_M));
          assertTrue(
              right,
              () ->
                  EntityKey.format(key)
                      + " at "
                      + rangeM
                      + " m is wrongly "
                      + (held.contains(key) ? "held" : "missing"));
        });
  }
}
