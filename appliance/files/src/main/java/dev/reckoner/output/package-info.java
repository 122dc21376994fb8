/**
 * Writes what users read: aligned tables, pictures as JSON, and files that are replaced whole or
 * not at all.
 */
package dev.reckoner.output;
