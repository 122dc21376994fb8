package dev.reckoner.box;

import dev.reckoner.math.Nanos;
import java.util.LinkedHashMap;
import java.util.Map;

/** The names of the hosts that have lately left in good order, and so are not lost. */
final class Departures {
  private static final long REMEMBERED_NANOS = 60 * Nanos.SECOND;

  private final Map<String, Long> leftAtNanos = new LinkedHashMap<>();

  void add(String host, long nowNanos) {
    forgetOld(nowNanos);
    leftAtNanos.put(host, nowNanos);
  }

  /** The name is in use again, and its new bearer may yet be lost. */
  void remove(String host) {
    leftAtNanos.remove(host);
  }

  /** With commas between. */
  String names(long nowNanos) {
    forgetOld(nowNanos);
    return String.join(",", leftAtNanos.keySet());
  }

  private void forgetOld(long nowNanos) {
    leftAtNanos.values().removeIf(atNanos -> nowNanos - atNanos > REMEMBERED_NANOS);
  }
}
