package dev.reckoner.sim.hostmodel;

import dev.reckoner.math.Nanos;
import java.util.HashMap;
import java.util.Map;

/**
 * What became of the voice that a host asked for. A call is one radio's run of voice packets, which
 * ends with its unkeying or with a silence.
 */
public final class Calls {
  private static final long SILENCE_NANOS = 500 * Nanos.MILLISECOND;

  private final class Call {
    long lastNanos;
    int sent;
    int heard;

    /** The place in the call of the packet that the host should get next. */
    int next;

    void hear(int place) {
      packetsHeard++;
      gaps += heard > 0 && place != next ? 1 : 0;
      next = place + 1;
      begun += heard == 0 ? 1 : 0;
      whole += ++heard == sent ? 1 : 0;
    }
  }

  private final Map<RadioId, Call> current = new HashMap<>();
  private long packetsOffered;
  private long packetsHeard;
  private long calls;
  private long begun;
  private long whole;
  private long gaps;

  /** Takes a packet from the LAN, and returns what to run if it reaches the host. */
  Runnable offer(RadioId radio, long nanos) {
    Call last = current.get(radio);
    Call call = last != null && nanos - last.lastNanos < SILENCE_NANOS ? last : begin(radio);
    whole -= call.heard == call.sent ? 1 : 0;
    call.lastNanos = nanos;
    packetsOffered++;
    int place = call.sent++;
    return () -> call.hear(place);
  }

  private Call begin(RadioId radio) {
    Call call = new Call();
    current.put(radio, call);
    calls++;
    whole++;
    return call;
  }

  void unkey(RadioId radio) {
    current.remove(radio);
  }

  public long packetsOffered() {
    return packetsOffered;
  }

  public long packetsHeard() {
    return packetsHeard;
  }

  /** The calls of which the host got every packet. */
  public long whole() {
    return whole;
  }

  /** Those of which it got some. */
  public long cut() {
    return begun - whole;
  }

  /** Those of which it got none. */
  public long missed() {
    return calls - begun;
  }

  /** The times that a call went on at the host after a hole, or out of order. */
  public long gaps() {
    return gaps;
  }
}
