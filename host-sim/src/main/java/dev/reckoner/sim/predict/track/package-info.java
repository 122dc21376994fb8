/** Reads recorded paths from CSV files and captures, for entities to follow. */
package dev.reckoner.sim.predict.track;
