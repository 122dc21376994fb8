package dev.reckoner.framefeed;

import dev.reckoner.frame.Coordinates;
import dev.reckoner.geodesy.Place;
import dev.reckoner.interest.InterestSettings;
import dev.reckoner.poses.PoseSettings;

/**
 * What the hosts on one frame port get.
 *
 * @param origin of {@link Coordinates#LOCAL}
 * @param smoothingS the time in which a correction is taken up; 0 for none
 * @param snapM a correction larger than this is a real jump, and is not smoothed
 */
public record FrameSettings(
    double rateHz,
    Coordinates coordinates,
    Place origin,
    double smoothingS,
    double snapM,
    InterestSettings interest) {
  public static final FrameSettings DEFAULT =
      new FrameSettings(
          60, Coordinates.ECEF, new Place(0, 0, 0), 0, 50, InterestSettings.EVERYTHING);

  public PoseSettings poses() {
    return new PoseSettings(coordinates, origin, smoothingS, snapM);
  }

  public FrameSettings withRateHz(double hz) {
    return new FrameSettings(hz, coordinates, origin, smoothingS, snapM, interest);
  }
}
