package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.reckoning.Motion;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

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
    long key = EntityStatePdu.key(data, at);
    if ((EntityStatePdu.appearance(data, at) & EntityStatePdu.DEACTIVATED) != 0) {
      beliefs.remove(key);
      return;
    }
    Belief belief = beliefs.computeIfAbsent(key, (long unused) -> new Belief());
    EntityStatePdu.read(data, at, report);
    belief.motion.set(report, validAtNanos);
    belief.heardAtNanos = nowNanos;
  }

  /** Returns null if the host does not have the entity. */
  public @Nullable Belief of(long key) {
    return beliefs.get(key);
  }
}
