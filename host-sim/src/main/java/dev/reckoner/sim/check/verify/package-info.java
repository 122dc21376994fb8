/**
 * The command {@code verify}, which plays a scenario's traffic and faults to an embedded or a real
 * box, and judges each of the scenario's expectations.
 */
package dev.reckoner.sim.check.verify;
