package dev.reckoner.sim.harm;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** When each exercise was paused in a way that lets a box hold its entities. */
final class Pauses {
  /** A state that arrives this soon after a Stop may have been on its way already. */
  static final double IN_FLIGHT_S = 1;

  /** One pause, which lasts until a Start, the end of the run, or the box's longest hold. */
  static final class Pause {
    final double fromS;
    double untilS;
    boolean resumed;

    Pause(double fromS, double untilS) {
      this.fromS = fromS;
      this.untilS = untilS;
    }
  }

  private final Map<Integer, Pause> latest = new HashMap<>();
  private final double longestS;

  Pauses(double longestS) {
    this.longestS = longestS;
  }

  /** Takes any PDU as it arrives, and returns the pause that it begins, or null. */
  Pause hear(ByteBuffer pdu, double nowS) {
    int type = Pdus.type(pdu);
    if (type != Pdus.STOP && type != Pdus.START) {
      return null;
    }
    int exercise = pdu.get(1);
    Pause pause = latest.get(exercise);
    boolean stands = pause != null && nowS < pause.untilS;
    if (type == Pdus.START || Set.of(2, 6, 7, 8).contains((int) pdu.get(32))) {
      if (stands) {
        pause.untilS = nowS;
        pause.resumed = type == Pdus.START;
      }
    } else if (pdu.get(33) == 0 && !stands) {
      pause = new Pause(nowS, nowS + longestS);
      latest.put(exercise, pause);
      return pause;
    }
    return null;
  }
}
