/** Simulated entities that follow the sender's rule, and the settings that a user gives them. */
package dev.reckoner.sim.sender;
