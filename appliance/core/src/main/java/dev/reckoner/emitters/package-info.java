/** The current state of radios, IFF, emission systems and designators, kept from their PDUs. */
package dev.reckoner.emitters;
