/**
 * The command {@code demo}, which runs traffic, a box, two hosts and the monitor together on
 * loopback.
 */
package dev.reckoner.sim.watch.demo;
