/** Lists of values for a setting, their combinations, and the plots of the results. */
package dev.reckoner.sim.predict.sweep;
