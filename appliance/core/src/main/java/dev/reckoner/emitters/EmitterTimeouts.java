package dev.reckoner.emitters;

import dev.reckoner.math.Nanos;

/**
 * How long each kind of emitter is kept after its last report. The defaults are 2.4 times the
 * longest heartbeat in common use.
 */
public record EmitterTimeouts(
    long transmitterNanos, long iffNanos, long emissionNanos, long designatorNanos) {

  public static final EmitterTimeouts DEFAULT =
      new EmitterTimeouts(
          144 * Nanos.SECOND, 24 * Nanos.SECOND, 24 * Nanos.SECOND, 12 * Nanos.SECOND);

  long nanos(EmitterKind kind) {
    return switch (kind) {
      case TRANSMITTER -> transmitterNanos;
      case IFF -> iffNanos;
      case EMISSION -> emissionNanos;
      case DESIGNATOR -> designatorNanos;
    };
  }
}
