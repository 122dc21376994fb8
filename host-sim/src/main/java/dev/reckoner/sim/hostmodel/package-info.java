/**
 * Models of the simulators behind a box, and the measurements of load and error that are taken at
 * them.
 */
package dev.reckoner.sim.hostmodel;
