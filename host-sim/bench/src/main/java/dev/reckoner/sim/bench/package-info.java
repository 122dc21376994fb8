/**
 * The command {@code bench}. It times work on one thread with JMH, and measures real boxes over
 * loopback, beside Open-DIS where that can do the same work.
 */
package dev.reckoner.sim.bench;
