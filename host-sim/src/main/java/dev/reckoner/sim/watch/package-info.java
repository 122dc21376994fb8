/** The commands that show running boxes to a person. */
package dev.reckoner.sim.watch;
