/**
 * The box's UDP and TCP ports, and the one thread that reads them. A port is opened again when its
 * network interface comes back.
 */
package dev.reckoner.net;
