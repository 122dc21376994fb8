/** Takes a span or some entities out of a capture: {@code cut} as a pcap, {@code export} as CSV. */
package dev.reckoner.sim.exercise.extract;
