/** Fits the two-state model of sending to a capture, and writes the result as a scenario. */
package dev.reckoner.sim.predict.fit;
