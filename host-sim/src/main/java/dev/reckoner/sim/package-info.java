/**
 * The program {@code reckoner-sim}. There is one package for each thing that a user does: {@code
 * exercise}, {@code check}, {@code predict} and {@code watch}. These four never use each other, and
 * the remaining packages hold what they share.
 */
package dev.reckoner.sim;
