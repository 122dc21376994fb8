/**
 * The Java client, with which a host simulator reads finished poses from a box and sends its own
 * PDUs.
 */
package dev.reckoner.client;
