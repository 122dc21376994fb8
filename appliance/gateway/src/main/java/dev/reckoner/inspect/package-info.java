/**
 * Runs a capture through the box's world in virtual time, and prints a summary of it or its
 * pictures.
 */
package dev.reckoner.inspect;
