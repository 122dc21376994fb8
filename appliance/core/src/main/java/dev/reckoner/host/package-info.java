/** What every kind of feed shares: its interest, and the account of each PDU offered to it. */
package dev.reckoner.host;
