/**
 * The use of Netty that the Java client and the box have in common. A host program has no need to
 * call it.
 */
package dev.reckoner.transport;
