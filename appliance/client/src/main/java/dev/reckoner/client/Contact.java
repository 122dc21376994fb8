package dev.reckoner.client;

import dev.reckoner.frame.HostEntity;

/**
 * An entity as it is seen from a {@link Viewpoint}.
 *
 * @param rangeM along the straight line
 * @param bearingRad clockwise from north, from 0 to 2π
 * @param elevationRad above the horizontal
 * @param closureMPerS how fast the range is falling
 */
public record Contact(
    HostEntity entity,
    double rangeM,
    double bearingRad,
    double elevationRad,
    double closureMPerS) {}
