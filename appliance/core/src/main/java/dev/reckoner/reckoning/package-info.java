/** Dead reckoning and smoothing, for one motion or for a table of them. */
package dev.reckoner.reckoning;
