package dev.reckoner.panel;

import dev.reckoner.box.Box;
import dev.reckoner.config.Pin;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import java.util.EnumSet;
import java.util.Set;

/** Decides which LEDs are lit. */
final class Lights {
  /** What the panel needs to know of the box. */
  record Activity(
      long frames, long datagrams, long hostPdus, boolean hasFrameHost, boolean passThrough) {
    static final Activity NONE = new Activity(0, 0, 0, false, false);

    static Activity of(Box box) {
      return new Activity(
          box.counters().get(CoreFigure.FRAMES),
          box.counters().get(CoreFigure.DATAGRAMS_RECEIVED),
          box.counters().get(CoreFigure.PDUS_FROM_HOSTS),
          box.hosts().stream().anyMatch(FrameFeed.class::isInstance),
          box.isPassThrough());
    }
  }

  private static final long ALL_LIT_NANOS = Nanos.SECOND;
  private static final long BLINK_NANOS = 500 * Nanos.MILLISECOND;
  private static final long TRAFFIC_LIT_NANOS = 150 * Nanos.MILLISECOND;

  /** Twice the longest frame that can be configured. */
  private static final long STALL_NANOS = 2 * Nanos.SECOND;

  /** A DIS host has no connection, so it counts for as long as its entities would live. */
  private static final long HOST_LIT_NANOS = 12 * Nanos.SECOND;

  private Activity last = Activity.NONE;
  private long allLitUntilNanos;
  private long runningUntilNanos;
  private long trafficUntilNanos;
  private long hostUntilNanos;

  /** Starts with every LED lit, so that a dead one shows. */
  Lights(long nowNanos) {
    lightAll(nowNanos);
    runningUntilNanos = nowNanos + STALL_NANOS;
  }

  void lightAll(long nowNanos) {
    allLitUntilNanos = nowNanos + ALL_LIT_NANOS;
  }

  Set<Pin> lit(Activity reading, boolean hasFault, long nowNanos) {
    if (reading.frames() != last.frames()) {
      runningUntilNanos = nowNanos + STALL_NANOS;
    }
    if (reading.datagrams() != last.datagrams()) {
      trafficUntilNanos = nowNanos + TRAFFIC_LIT_NANOS;
    }
    if (reading.hostPdus() != last.hostPdus()) {
      hostUntilNanos = nowNanos + HOST_LIT_NANOS;
    }
    last = reading;
    boolean running = nowNanos < runningUntilNanos;
    Set<Pin> lit = EnumSet.noneOf(Pin.class);
    for (Pin pin : Pin.LEDS) {
      boolean on =
          switch (pin) {
            // It blinks, because a pin keeps its level when the program is killed.
            case RUNNING -> running && nowNanos / BLINK_NANOS % 2 == 0;
            case TRAFFIC -> nowNanos < trafficUntilNanos;
            case HOST -> reading.hasFrameHost() || nowNanos < hostUntilNanos;
            case FAULT -> hasFault || !running;
            case PASS_THROUGH -> reading.passThrough();
            case BUTTON, SYNC -> false;
          };
      if (on || nowNanos < allLitUntilNanos) {
        lit.add(pin);
      }
    }
    return lit;
  }
}
