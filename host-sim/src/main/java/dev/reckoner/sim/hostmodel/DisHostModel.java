package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.reckoning.Motion;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * What a DIS host believes of each entity: the last Entity State PDU that it took, reckoned
 * forward. It forgets an entity only when that is deactivated. So a study can go on measuring the
 * error of an entity that has fallen silent, where silence would otherwise pass for accuracy.
 */
public final class DisHostModel {
  /** The host's idea of one entity. */
  public static final class Belief {
    private final Motion motion = new Motion();
    private long heardAtNanos;
    private boolean known;

    /** False until the host hears of the entity, and once that has been deactivated. */
    public boolean isKnown() {
      return known;
    }

    public Motion motion() {
      return motion;
    }

    public long heardAtNanos() {
      return heardAtNanos;
    }
  }

  private final Long2ObjectHashMap<Belief> beliefs = new Long2ObjectHashMap<>();
  private final Kinematics report = new Kinematics();

  /**
   * Takes one sound PDU, and ignores it unless it is an Entity State.
   *
   * @param validAtNanos the time from which the host reckons the state
   */
  public void take(byte[] data, int at, long validAtNanos, long nowNanos) {
    if (Pdu.type(data, at) != Pdu.ENTITY_STATE) {
      return;
    }
    Belief belief = about(EntityStatePdu.key(data, at));
    belief.known = (EntityStatePdu.appearance(data, at) & EntityStatePdu.DEACTIVATED) == 0;
    EntityStatePdu.read(data, at, report);
    belief.motion.set(report, validAtNanos);
    belief.heardAtNanos = nowNanos;
  }

  /** Always the same for one key, so a caller that looks often can keep it. */
  public Belief about(long key) {
    return beliefs.computeIfAbsent(key, (long unused) -> new Belief());
  }
}
