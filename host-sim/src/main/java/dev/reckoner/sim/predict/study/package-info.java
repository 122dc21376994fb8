/**
 * The command {@code study}, which weighs PDUs against error for one entity under different
 * algorithms and thresholds.
 */
package dev.reckoner.sim.predict.study;
