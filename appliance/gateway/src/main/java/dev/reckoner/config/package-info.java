/**
 * Reads and checks the box's TOML file, fills in its defaults, and works out whether it fits the
 * machine's memory. It depends on no other package of the gateway.
 */
package dev.reckoner.config;
