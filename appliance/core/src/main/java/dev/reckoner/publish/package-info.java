/** Sends DIS for the entities and shots that frame hosts publish. docs/clients.md describes it. */
package dev.reckoner.publish;
