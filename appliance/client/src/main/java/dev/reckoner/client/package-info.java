/**
 * The Java client, with which a host simulator reads finished poses from a box and publishes its
 * own entities.
 */
package dev.reckoner.client;
