package dev.reckoner.panel;

import dev.reckoner.math.Nanos;

/** Turns samples of a bouncing contact into presses. */
final class Button {
  enum Press {
    NONE,
    SHORT,
    LONG
  }

  private static final long SETTLE_NANOS = 20 * Nanos.MILLISECOND;

  private final long longPressNanos;
  private boolean sampledDown = true;
  private long sampledSinceNanos;

  // It starts as a press that is used up, so a button that is stuck or shorted does nothing.
  private boolean down = true;
  private boolean usedUp = true;
  private long downSinceNanos;

  Button(long longPressNanos) {
    this.longPressNanos = longPressNanos;
  }

  /** A short press is reported on release, and a long one as soon as it is long enough. */
  Press sample(boolean isDown, long nowNanos) {
    if (isDown != sampledDown) {
      sampledDown = isDown;
      sampledSinceNanos = nowNanos;
    }
    if (isDown != down && nowNanos - sampledSinceNanos >= SETTLE_NANOS) {
      down = isDown;
      if (!down) {
        return usedUp ? Press.NONE : Press.SHORT;
      }
      downSinceNanos = sampledSinceNanos;
      usedUp = false;
    }
    if (down && isDown && !usedUp && nowNanos - downSinceNanos >= longPressNanos) {
      usedUp = true;
      return Press.LONG;
    }
    return Press.NONE;
  }
}
