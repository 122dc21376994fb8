/**
 * Plays any part of a capture at any speed, so that its receivers are right throughout. {@link
 * dev.reckoner.sim.replay.Scene} knows what is live in the capture, {@code Receivers} what has been
 * sent, and {@link dev.reckoner.sim.replay.Replay} sends the difference. Nothing here has a socket
 * or a clock of its own.
 */
package dev.reckoner.sim.replay;
