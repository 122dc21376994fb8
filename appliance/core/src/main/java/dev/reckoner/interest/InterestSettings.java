package dev.reckoner.interest;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.geodesy.Place;
import dev.reckoner.world.Entity;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one host wants. An empty set or list lets everything through.
 *
 * @param rangeM the range from ownship, or infinity
 * @param rangeByDomainM ranges that replace it, by entity domain
 * @param hysteresis how much farther, as a fraction, a delivered entity may go before it leaves
 * @param always IDs, without exercise, that only {@code exercises} can stop
 * @param ownshipId the ID of the entity that ranges are taken from, or {@link EntityKey#NONE}
 * @param ownshipPosition a fixed place to take them from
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
    Set<Long> always,
    long ownshipId,
    @Nullable Place ownshipPosition) {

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
          Set.of(),
          EntityKey.NONE,
          null);

  public boolean dependsOnPlace() {
    return rangeM < Double.POSITIVE_INFINITY || !rangeByDomainM.isEmpty() || dependsOnCount();
  }

  boolean dependsOnCount() {
    return nearest < Integer.MAX_VALUE;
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
