/**
 * The command {@code plan}, which runs the sweeps and searches of a scenario and reports their
 * results.
 */
package dev.reckoner.sim.predict.plan;
