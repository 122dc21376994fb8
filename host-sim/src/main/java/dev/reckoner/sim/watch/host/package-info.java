/** The command {@code host}, which is a frame host that prints what it receives. */
package dev.reckoner.sim.watch.host;
