/**
 * The command {@code monitor}, which follows a fleet's telemetry and serves it as a page and as
 * Prometheus metrics.
 */
package dev.reckoner.sim.watch.monitor;
