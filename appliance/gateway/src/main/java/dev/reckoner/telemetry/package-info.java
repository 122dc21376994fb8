/**
 * Watches a running box and its board, raises and clears alarms, and publishes both over MQTT on
 * threads of its own.
 */
package dev.reckoner.telemetry;
