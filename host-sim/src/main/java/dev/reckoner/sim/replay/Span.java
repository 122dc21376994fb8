package dev.reckoner.sim.replay;

import dev.reckoner.math.Nanos;

/**
 * A part of a capture, in nanoseconds from its first packet. Both ends belong to it.
 *
 * @param untilNanos {@link Nanos#NEVER} if it runs to the capture's end
 */
public record Span(long fromNanos, long untilNanos) {}
