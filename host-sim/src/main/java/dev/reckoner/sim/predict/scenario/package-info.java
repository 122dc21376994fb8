/** Reads and checks the scenario files of {@code plan}. */
package dev.reckoner.sim.predict.scenario;
