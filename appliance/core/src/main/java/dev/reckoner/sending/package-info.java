/** The sender's rule of DIS: when an entity must report, and how its true state is encoded. */
package dev.reckoner.sending;
