/** One run of a planned exercise in virtual time, with its simulators, sites, links and hosts. */
package dev.reckoner.sim.predict.simulation;
