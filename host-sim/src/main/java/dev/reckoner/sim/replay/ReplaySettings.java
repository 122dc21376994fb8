package dev.reckoner.sim.replay;

import dev.reckoner.inspect.CaptureOptions;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.WorldSettings;

/**
 * What to play, and how.
 *
 * @param skipsLeadIn whether to start with the first DIS datagram instead of at the span's start
 * @param speed 2 is twice as fast; infinity sends without pausing
 * @param raw whether the recorded datagrams go as they are, and nothing else
 * @param mutes whether voice is left out at any speed but 1
 * @param deactivates whether to end everything at the end
 */
public record ReplaySettings(
    Span span,
    boolean skipsLeadIn,
    double speed,
    boolean loop,
    boolean raw,
    boolean mutes,
    boolean deactivates,
    WorldSettings world) {
  public ReplaySettings {
    // That is a load, not an exercise to watch, and keeping a world would halve its rate.
    raw |=
        Double.isInfinite(speed)
            && skipsLeadIn
            && span.untilNanos() == Nanos.NEVER
            && !mutes
            && !deactivates;
  }

  /** Whether a recording's index may be used. */
  boolean seeks() {
    return raw || CaptureOptions.canSeek(world);
  }

  /** Whether this is the whole capture, once, with nothing in it to change. */
  boolean isPlain() {
    return skipsLeadIn && span.untilNanos() == Nanos.NEVER && !loop && speed == 1;
  }
}
