/** How a DIS simulator decides that an entity must report, and how it encodes that report. */
package dev.reckoner.sim.sender;
