package dev.reckoner.sim.watch.demo;

import org.jspecify.annotations.Nullable;

/**
 * What the demo saw in one second. The components' names are its JSON keys. Those that start with
 * "dis" are the DIS host's, and those around them the frame host's.
 */
record Second(
    int second,
    String phase,
    long pdusPerSecond,
    long cablePacketsPerSecond,
    long wakeupsPerSecond,
    long disCablePacketsPerSecond,
    long disWakeupsPerSecond,
    long disVoicePacketsPerSecond,
    @Nullable Double disVoiceDelayMaxMs,
    int entities,
    double meanErrorM,
    double maxErrorM,
    String alarms) {}
