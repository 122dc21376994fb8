/** Lays out what a running box has answered, for people and as JSON. */
package dev.reckoner.report;
