package dev.reckoner.sim.check.verify;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.feed.Removal;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.hostmodel.ModelHost;
import dev.reckoner.sim.hostmodel.UnmodifiedHost;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.world.Entity;
import dev.reckoner.world.WorldListener;
import java.util.Locale;
import java.util.function.Supplier;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * Expects a host to lose each entity when it is deactivated or has been silent so long, and only
 * then.
 */
record Timeouts(String host, long timeoutNanos, long stationaryNanos, long toleranceNanos)
    implements Expectation {
  @Override
  public Supplier<Judgement> watch(Trial trial) {
    Ledger ledger =
        new Ledger(
            trial.host(host), this, trial.scenario().config().box().world().maxFreezeNanos());
    trial.audience().direct().watch(ledger);
    trial.host(host).onLoss(ledger::lost);
    return () -> ledger.outcome(trial.nowNanos());
  }

  private static final class Life {
    /** When the host should lose the entity, unless it is heard again. */
    long dueNanos;

    /** Until then a removal may still be on its way, from a life that has ended. */
    long excusedUntilNanos;

    boolean held;
  }

  /** Works out each entity's end from what was on the LAN, apart from the box's own deadlines. */
  private static final class Ledger implements WorldListener {
    private final ModelHost host;
    private final Timeouts rule;
    private final long maxFreezeNanos;
    private final Long2ObjectHashMap<Life> lives = new Long2ObjectHashMap<>();
    private final Kinematics state = new Kinematics();
    private long onTime;
    private long early;
    private long late;
    private String firstFault = "";

    Ledger(ModelHost host, Timeouts rule, long maxFreezeNanos) {
      this.host = host;
      this.rule = rule;
      this.maxFreezeNanos = maxFreezeNanos;
    }

    @Override
    public void updated(Entity entity, int changes, long nowNanos) {
      Life life = lives.get(entity.key());
      if (life == null) {
        life = new Life();
        life.dueNanos = nowNanos;
        lives.put(entity.key(), life);
      }
      if (nowNanos >= life.dueNanos - rule.toleranceNanos) {
        checkGone(entity.key(), life, nowNanos);
        life.excusedUntilNanos = nowNanos + rule.toleranceNanos;
      }
      if (!entity.isHeld()) {
        life.dueNanos =
            nowNanos + (isStationary(entity) ? rule.stationaryNanos : rule.timeoutNanos);
      } else if (!life.held) {
        life.dueNanos = nowNanos + maxFreezeNanos;
      }
      life.held = entity.isHeld();
    }

    private boolean isStationary(Entity entity) {
      EntityStatePdu.read(entity.data(), entity.offset(), state);
      return Pdu.version(entity.data(), entity.offset()) == 7
          && (state.algorithm == Algorithm.STATIC.number()
              || (state.vx == 0 && state.vy == 0 && state.vz == 0));
    }

    @Override
    public void removed(Entity entity, boolean deactivated, long nowNanos) {
      Life life = lives.get(entity.key());
      if (deactivated && life != null) {
        life.dueNanos = Math.min(life.dueNanos, nowNanos);
      }
    }

    void lost(long key, Removal reason, long nanos) {
      Life life = lives.get(key);
      if (life == null) {
        return;
      }
      if (nanos >= life.dueNanos - rule.toleranceNanos) {
        lives.remove(key);
        if (nanos > life.dueNanos + rule.toleranceNanos) {
          late++;
          note(key, "went", nanos, life);
        } else {
          onTime++;
        }
      } else if (nanos > life.excusedUntilNanos && !mayBeFiltered(reason)) {
        early++;
        note(key, "went", nanos, life);
      }
    }

    /** A DIS host is told of an entity that leaves its filter as if it had been deactivated. */
    private boolean mayBeFiltered(Removal reason) {
      return host instanceof UnmodifiedHost
          ? reason == Removal.DEACTIVATED && host.entitiesMayLeave()
          : reason == Removal.FILTERED;
    }

    private void checkGone(long key, Life life, long nanos) {
      if (nanos > life.dueNanos + rule.toleranceNanos && host.holds(key)) {
        late++;
        note(key, "was still there", nanos, life);
      }
    }

    private void note(long key, String what, long nanos, Life life) {
      if (firstFault.isEmpty()) {
        firstFault =
            String.format(
                Locale.ROOT,
                "; %s %s at %.2f s, due to go at %.2f s",
                EntityKey.format(key),
                what,
                Nanos.toSeconds(nanos),
                Nanos.toSeconds(life.dueNanos));
      }
    }

    Judgement outcome(long endNanos) {
      String expected =
          "timeout_s = "
              + Bounds.plain(rule.timeoutNanos / 1e9)
              + " within "
              + Bounds.plain(rule.toleranceNanos / 1e9);
      lives.forEachLong((key, life) -> checkGone(key, life, endNanos));
      if (onTime + early + late == 0 && host.accuracy().held().total() == 0) {
        return Judgement.untested(host.name(), expected, "the host had no entity");
      }
      return Judgement.of(
          host.name(),
          expected,
          early + late == 0,
          (double) (early + late),
          onTime + " removals on time, " + early + " early, " + late + " late" + firstFault);
    }
  }
}
