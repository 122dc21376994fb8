/** Tells systemd when the box is ready or stopping, and feeds its watchdog while frames run. */
package dev.reckoner.service;
