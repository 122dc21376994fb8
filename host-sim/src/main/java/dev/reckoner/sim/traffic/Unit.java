package dev.reckoner.sim.traffic;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.sending.Reporter;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.model.Platform;
import dev.reckoner.sim.sender.EntityPdus;
import dev.reckoner.sim.sender.SendingEntity;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A platform with its turret and its weapon. */
final class Unit {
  private static final int POWER_PLANT_ON = 1 << 22;
  private static final double MEAN_S_BETWEEN_SHOTS = 120;

  final SendingEntity hull;
  final Application application;
  private final Thresholds thresholds;
  private final SplittableRandom random;
  private final @Nullable Turret turret;
  private final @Nullable Weapon weapon;
  private @Nullable Round shot;
  private long nextShotNanos;

  Unit(
      TrafficSettings settings,
      GroundTruth roster,
      int index,
      Application application,
      SplittableRandom random) {
    this.random = random;
    this.application = application;
    thresholds = settings.thresholds();
    Platform platform = roster.platform(index);
    turret = platform == Platform.TANK ? new Turret(random.split()) : null;
    weapon = Weapon.of(platform);
    byte[] pdu =
        EntityPdus.describe(
            settings.version(),
            roster.key(index),
            platform.entityType(),
            1 + random.nextInt(2),
            platform.name().substring(0, 4) + (index + 1),
            turret == null ? 0 : Turret.RECORDS);
    EntityStatePdu.setAppearanceBits(pdu, 0, POWER_PLANT_ON);
    hull =
        new SendingEntity(
            pdu,
            application::timestamp,
            roster.newTrajectory(index),
            Objects.requireNonNullElse(settings.algorithm(), platform.usualAlgorithm()),
            new Reporter(thresholds, random.nextDouble()));
    reload(0);
  }

  private void reload(long nanos) {
    shot = null;
    nextShotNanos = nanos + Nanos.ofSeconds(MEAN_S_BETWEEN_SHOTS * random.nextExponential());
  }

  void step(long nanos, PendingPdus out) {
    boolean turretStrayed = turret != null && thresholds.exceededByTurn(turret.errorRadians(nanos));
    if (out.step(hull, nanos, turretStrayed) && turret != null) {
      turret.write(hull.pdu(), nanos);
    }
    if (nanos < nextShotNanos || weapon == null) {
      return;
    }
    if (shot == null) {
      double azimuth = turret == null ? 0 : turret.azimuth(nanos);
      shot =
          new Round(weapon, this, azimuth, nanos, weapon.flightS().draw(random), thresholds, out);
    }
    if (!shot.step(nanos, out)) {
      reload(nanos);
    }
  }
}
