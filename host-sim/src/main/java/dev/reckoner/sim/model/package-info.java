/**
 * The true motion of simulated platforms, from which their reports are made and against which
 * errors are measured.
 */
package dev.reckoner.sim.model;
