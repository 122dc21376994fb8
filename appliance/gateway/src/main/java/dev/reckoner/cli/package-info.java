/**
 * The command line of {@code reckoner}, with one class for each command. No other package of the
 * box depends on it.
 */
package dev.reckoner.cli;
