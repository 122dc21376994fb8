/** The commands that judge a box by what its hosts receive. */
package dev.reckoner.sim.check;
