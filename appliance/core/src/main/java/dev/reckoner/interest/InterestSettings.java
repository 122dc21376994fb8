package dev.reckoner.interest;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.geodesy.Place;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.Entity;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What one host wants. An empty set or list lets everything through.
 *
 * @param rangeM the range from ownship, or infinity
 * @param rangeByDomainM ranges that replace it, by entity domain
 * @param hysteresis how much farther, as a fraction, a delivered entity may go before it leaves
 * @param nearest how many entities other than munitions it wants at most
 * @param always IDs, without exercise, that only {@code exercises} can stop
 * @param ownshipId the ID of the entity that ranges are taken from, or {@link EntityKey#NONE}
 * @param ownshipPosition a fixed place to take them from
 * @param threatsPass whether threats to ownship pass the ranges and counts
 * @param threatHoldNanos how long a threat still counts after it has stopped
 * @param managementForOthers whether it wants management PDUs that are addressed elsewhere
 * @param addressees IDs {@code site:application:0} that it answers to, beside those that it sends
 *     as
 */
public record InterestSettings(
    Set<Integer> exercises,
    Set<Integer> pduTypes,
    Set<Integer> forces,
    List<TypePattern> entityTypes,
    Set<Integer> sites,
    Set<Integer> applications,
    double rangeM,
    Map<Integer, Double> rangeByDomainM,
    double hysteresis,
    int nearest,
    int nearestMunitions,
    Set<Long> always,
    long ownshipId,
    @Nullable Place ownshipPosition,
    boolean threatsPass,
    long threatHoldNanos,
    RadioSettings radios,
    boolean managementForOthers,
    Set<Long> addressees) {

  /** The domains that can have a range of their own, from domain 1 on. */
  public static final List<String> DOMAINS =
      List.of("land", "air", "surface", "subsurface", "space");

  public static final InterestSettings EVERYTHING =
      new InterestSettings(
          Set.of(),
          Set.of(),
          Set.of(),
          List.of(),
          Set.of(),
          Set.of(),
          Double.POSITIVE_INFINITY,
          Map.of(),
          0.1,
          Integer.MAX_VALUE,
          Integer.MAX_VALUE,
          Set.of(),
          EntityKey.NONE,
          null,
          true,
          30 * Nanos.SECOND,
          RadioSettings.EVERYTHING,
          true,
          Set.of());

  public boolean dependsOnPlace() {
    return rangeM < Double.POSITIVE_INFINITY || !rangeByDomainM.isEmpty() || dependsOnCount();
  }

  String rangesInWords() {
    StringJoiner words = new StringJoiner(", ");
    if (rangeM < Double.POSITIVE_INFINITY) {
      words.add(Math.round(rangeM) + " m");
    }
    new TreeMap<>(rangeByDomainM)
        .forEach(
            (domain, metres) ->
                words.add(DOMAINS.get(domain - 1) + " " + Math.round(metres) + " m"));
    return words.toString();
  }

  boolean dependsOnCount() {
    return Math.min(nearest, nearestMunitions) < Integer.MAX_VALUE;
  }

  boolean needsOnlyIds() {
    return forces.isEmpty() && entityTypes.isEmpty() && !dependsOnPlace();
  }

  boolean isAlways(long key) {
    return !always.isEmpty() && always.contains(EntityKey.id(key));
  }

  /** The verdict of the rules that need only an ID. */
  Verdict judgeId(long key) {
    if (!allows(exercises, EntityKey.exercise(key))) {
      return Verdict.EXERCISE;
    }
    if (isAlways(key)) {
      return Verdict.DELIVERED;
    }
    if (!allows(sites, EntityKey.site(key))) {
      return Verdict.SITE;
    }
    return allows(applications, EntityKey.application(key))
        ? Verdict.DELIVERED
        : Verdict.APPLICATION;
  }

  /** The verdict of every rule that does not depend on where the entity is. */
  Verdict judge(Entity entity) {
    Verdict byId = judgeId(entity.key());
    if (byId != Verdict.DELIVERED || isAlways(entity.key())) {
      return byId;
    }
    if (!allows(pduTypes, Pdu.ENTITY_STATE)) {
      return Verdict.PDU_TYPE;
    }
    if (!allows(forces, entity.force())) {
      return Verdict.FORCE;
    }
    boolean wanted = entityTypes.isEmpty();
    for (int i = 0; !wanted && i < entityTypes.size(); i++) {
      wanted = entityTypes.get(i).matches(entity.type());
    }
    return wanted ? Verdict.DELIVERED : Verdict.ENTITY_TYPE;
  }

  static boolean allows(Set<Integer> wanted, int value) {
    return wanted.isEmpty() || wanted.contains(value);
  }
}
