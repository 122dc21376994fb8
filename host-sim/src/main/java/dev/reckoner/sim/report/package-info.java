/** Turns results into text, JSON, CSV and HTML pages with plots. */
package dev.reckoner.sim.report;
