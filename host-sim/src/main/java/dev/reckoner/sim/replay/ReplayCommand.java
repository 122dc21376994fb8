package dev.reckoner.sim.replay;

import picocli.CommandLine.Command;

@Command(name = "replay")
public final class ReplayCommand {}
