package dev.reckoner.sim.monitor;

import picocli.CommandLine.Command;

@Command(name = "monitor")
public final class MonitorCommand {}
