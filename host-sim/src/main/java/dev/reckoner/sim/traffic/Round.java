package dev.reckoner.sim.traffic;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.Reporter;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.model.Leg;
import dev.reckoner.sim.sender.EntityPdus;
import dev.reckoner.sim.sender.SendingEntity;
import org.jspecify.annotations.Nullable;

/** One round, from its Fire PDU to its Detonation. It is aimed at no entity and harms none. */
final class Round {

  private final Weapon weapon;
  private final Unit firer;
  private final int eventNumber;
  private final Leg flight;
  private final @Nullable SendingEntity munition;

  /** Fires along {@code azimuth} from the nose of the firer, whose state is in the outbox. */
  Round(
      Weapon weapon,
      Unit firer,
      double azimuth,
      long nanos,
      double flightS,
      Thresholds thresholds,
      PendingPdus out) {
    this.weapon = weapon;
    this.firer = firer;
    long firerKey = EntityStatePdu.key(firer.hull.pdu(), 0);
    eventNumber = firer.application.nextEventNumber();
    flight = aim(out.scratch.truth, azimuth, nanos, flightS);
    if (weapon.tracked()) {
      byte[] pdu =
          EntityPdus.describe(
              Pdu.version(firer.hull.pdu(), 0),
              firerKey + GroundTruth.MAX_PER_SENDER,
              weapon.munitionType(),
              EntityStatePdu.force(firer.hull.pdu(), 0),
              "MISSILE",
              0);
      munition =
          new SendingEntity(
              pdu,
              firer.application::timestamp,
              flight,
              Algorithm.RVW,
              new Reporter(thresholds, 1));
    } else {
      munition = null;
    }
    out.pdus.add(event(WarfarePdu.FIRE, nanos, out));
  }

  private Leg aim(TrueState from, double azimuth, long nanos, double flightS) {
    Vector aim = from.attitude.rotate(new Vector().set(Math.cos(azimuth), Math.sin(azimuth), 0));
    TrueState launch = along(from, aim, azimuth, weapon.launchMps(), 0);
    TrueState burst = along(from, aim, azimuth, weapon.finalMps(), flightS);
    return new Leg().set(launch, nanos, burst, nanos + Nanos.ofSeconds(flightS));
  }

  private static TrueState along(
      TrueState from, Vector aim, double azimuth, double speedMps, double seconds) {
    TrueState state = new TrueState();
    Vector v =
        state.velocity.set(
            from.velocity.x + aim.x * speedMps,
            from.velocity.y + aim.y * speedMps,
            from.velocity.z + aim.z * speedMps);
    Vector p = from.position;
    state.position.set(p.x + v.x * seconds, p.y + v.y * seconds, p.z + v.z * seconds);
    state.attitude.setProduct(from.attitude, state.attitude.setEuler(azimuth, 0, 0));
    return state;
  }

  /** Runs one frame, and returns whether the round is still in flight. */
  boolean step(long nanos, PendingPdus out) {
    boolean bursts = nanos >= flight.endNanos();
    if (bursts) {
      out.pdus.add(event(WarfarePdu.DETONATION, nanos, out));
    }
    if (munition != null) {
      EntityStatePdu.setAppearanceBits(munition.pdu(), 0, bursts ? EntityStatePdu.DEACTIVATED : 0);
      out.step(munition, nanos, bursts);
    }
    return !bursts;
  }

  private byte[] event(WarfarePdu kind, long nanos, PendingPdus out) {
    byte[] hull = firer.hull.pdu();
    byte[] pdu = weapon.event(kind, Pdu.version(hull, 0), EntityStatePdu.key(hull, 0), eventNumber);
    Pdu.putTimestamp(pdu, 0, firer.application.timestamp(nanos));
    Pdu.putEntityId(
        pdu, WarfarePdu.MUNITION, munition == null ? 0 : EntityStatePdu.key(munition.pdu(), 0));
    Kinematics round =
        out.scratch.encoder.encode(flight.at(nanos, out.scratch.truth), Algorithm.FPW);
    EntityStatePdu.putLocation(pdu, kind.locationAt, round.x, round.y, round.z);
    EntityStatePdu.putVector(pdu, kind.velocityAt, round.vx, round.vy, round.vz);
    return pdu;
  }
}
