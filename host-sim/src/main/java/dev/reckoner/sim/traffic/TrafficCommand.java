package dev.reckoner.sim.traffic;

import picocli.CommandLine.Command;

@Command(name = "traffic")
public final class TrafficCommand {}
