/** Rewrites PDUs between the LAN's terms and one DIS host's: version, IDs and entity types. */
package dev.reckoner.translate;
