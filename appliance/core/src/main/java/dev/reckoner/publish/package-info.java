/**
 * Sends DIS for the entities and shots that frame hosts publish. docs/publishing.md describes it.
 */
package dev.reckoner.publish;
