package dev.reckoner.box;

import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.world.WorldSettings;

/**
 * The settings of a box, apart from its hosts.
 *
 * @param recorderBytes the space for recent datagrams; 0 records none
 */
public record BoxSettings(WorldSettings world, double rateHz, int recorderBytes) {
  public static final BoxSettings DEFAULT =
      new BoxSettings(WorldSettings.DEFAULT, FrameSettings.DEFAULT.rateHz(), 4 << 20);
}
