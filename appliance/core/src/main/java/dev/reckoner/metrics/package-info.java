/** The names, meanings and values of the figures that the box counts. */
package dev.reckoner.metrics;
