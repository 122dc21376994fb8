package dev.reckoner.sim.traffic;

import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.sim.model.Platform;
import dev.reckoner.sim.model.Range;
import org.jspecify.annotations.Nullable;

/**
 * What a platform fires.
 *
 * @param tracked whether the munition is an entity of its own while it flies
 * @param result the Detonation PDU's result code
 */
record Weapon(
    long munitionType,
    boolean tracked,
    double launchMps,
    double finalMps,
    Range flightS,
    int result) {
  private static final int DETONATION = 5;
  private static final int HIGH_EXPLOSIVE = 1000;
  private static final int CONTACT_FUSE = 1000;

  static final Weapon MISSILE =
      new Weapon(EntityType.of(2, 1, 225, 1, 1, 0, 0), true, 30, 600, new Range(4, 12), DETONATION);
  static final Weapon SHELL =
      new Weapon(
          EntityType.of(2, 2, 225, 2, 13, 0, 0),
          false,
          1200,
          1000,
          new Range(0.5, 2.5),
          DETONATION);

  /** A Fire or a Detonation of one round, which has yet to be given its time and place. */
  byte[] event(WarfarePdu kind, int version, long firer, int eventNumber) {
    byte[] pdu = kind.create(version, firer, eventNumber);
    kind.putDescriptor(pdu, munitionType, HIGH_EXPLOSIVE, CONTACT_FUSE, 1, 0);
    if (kind == WarfarePdu.DETONATION) {
      pdu[WarfarePdu.DETONATION_RESULT] = (byte) result;
    }
    return pdu;
  }

  static @Nullable Weapon of(Platform platform) {
    return switch (platform) {
      case FIGHTER, STRIKE, HELICOPTER -> MISSILE;
      case TANK, SHIP -> SHELL;
      case TRANSPORT, TRUCK -> null;
    };
  }
}
