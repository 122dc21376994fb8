/**
 * Generates seeded DIS traffic with its ground truth, and sends any stream of datagrams to a socket
 * or a capture file.
 */
package dev.reckoner.sim.traffic;
