package dev.reckoner.sim.model;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityType;

/** The kinds of entity that the high-fidelity model moves. */
public enum Platform {
  /** In a dogfight: reversing turns of up to 8 g about every second. */
  FIGHTER(EntityType.of(1, 2, 225, 1, 3, 0, 0), Algorithm.RVW, 20),

  /** A fast jet on a mission: straight legs, and sustained turns of up to 4 g. */
  STRIKE(EntityType.of(1, 2, 225, 1, 5, 0, 0), Algorithm.RVW, 20),
  TRANSPORT(EntityType.of(1, 2, 225, 4, 1, 0, 0), Algorithm.RVW, 10),
  HELICOPTER(EntityType.of(1, 2, 225, 20, 1, 0, 0), Algorithm.RVW, 20),
  TANK(EntityType.of(1, 1, 225, 1, 1, 0, 0), Algorithm.FPW, 10),
  TRUCK(EntityType.of(1, 1, 225, 7, 1, 0, 0), Algorithm.FPW, 10),
  SHIP(EntityType.of(1, 3, 225, 4, 1, 0, 0), Algorithm.FPW, 5);

  private final long entityType;
  private final Algorithm usualAlgorithm;
  private final int frameRateHz;

  Platform(long entityType, Algorithm usualAlgorithm, int frameRateHz) {
    this.entityType = entityType;
    this.usualAlgorithm = usualAlgorithm;
    this.frameRateHz = frameRateHz;
  }

  public long entityType() {
    return entityType;
  }

  public Algorithm usualAlgorithm() {
    return usualAlgorithm;
  }

  /** How often its simulator usually compares it with its last report. */
  public int frameRateHz() {
    return frameRateHz;
  }
}
