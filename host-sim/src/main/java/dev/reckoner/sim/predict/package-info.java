/**
 * The commands that predict what an exercise will need before it is run, and the models that only
 * they use.
 */
package dev.reckoner.sim.predict;
