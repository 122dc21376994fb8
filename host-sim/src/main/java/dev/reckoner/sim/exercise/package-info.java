/**
 * The commands {@code traffic} and {@code replay}, which send generated or captured datagrams to an
 * address that the user names.
 */
package dev.reckoner.sim.exercise;
