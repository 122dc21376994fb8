package dev.reckoner.capacity;

/** What a box is asked to carry. */
public record Workload(int entities, int pdusPerSecond, int hosts) {}
