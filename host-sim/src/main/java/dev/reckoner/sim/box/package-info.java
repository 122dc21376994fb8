/** Starts a real box, or another Java program, in a process of its own. */
package dev.reckoner.sim.box;
