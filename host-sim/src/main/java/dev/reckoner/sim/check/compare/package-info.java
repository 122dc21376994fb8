/**
 * The command {@code compare}, which runs a capture through a box and reports what each host gains
 * over a host that is on the LAN itself.
 */
package dev.reckoner.sim.check.compare;
