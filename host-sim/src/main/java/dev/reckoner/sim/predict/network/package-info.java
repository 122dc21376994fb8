/** Discrete-event models of Ethernet, FDDI, a switch and a long-haul link. */
package dev.reckoner.sim.predict.network;
