package dev.reckoner.sim.compare;

import picocli.CommandLine.Command;

@Command(name = "compare")
public final class CompareCommand {}
