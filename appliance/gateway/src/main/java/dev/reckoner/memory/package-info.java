/**
 * Keeps the box from running out of memory, by refusing a host that would not fit and evicting the
 * newest ones if the exercise outgrows the heap.
 */
package dev.reckoner.memory;
