package dev.reckoner.sim.watch.demo;

/** What the demo saw in one second. The components' names are its JSON keys. */
record Second(
    int second,
    String phase,
    long pdusPerSecond,
    long wakeupsPerSecond,
    int entities,
    double meanErrorM,
    double maxErrorM,
    String alarms) {}
