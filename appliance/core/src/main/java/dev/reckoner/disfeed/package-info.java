/** The feed of an unmodified host: plain DIS under a packet cap, the most needed PDU first. */
package dev.reckoner.disfeed;
