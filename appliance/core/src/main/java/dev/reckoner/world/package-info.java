/** Every entity and sender, kept up to date from their PDUs. It knows nothing of hosts. */
package dev.reckoner.world;
