/** Finds how much this machine can carry, by loading private boxes on loopback. */
package dev.reckoner.capacity;
