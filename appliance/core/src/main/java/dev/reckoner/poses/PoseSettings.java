package dev.reckoner.poses;

import dev.reckoner.frame.Coordinates;
import dev.reckoner.geodesy.Place;

/**
 * What decides the numbers in a pose.
 *
 * @param origin of {@link Coordinates#LOCAL}
 * @param smoothingS the time in which a correction is taken up; 0 for none
 * @param snapM a correction larger than this is a real jump, and is not smoothed
 */
public record PoseSettings(
    Coordinates coordinates, Place origin, double smoothingS, double snapM) {}
