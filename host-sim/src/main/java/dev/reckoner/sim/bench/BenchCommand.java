package dev.reckoner.sim.bench;

import picocli.CommandLine.Command;

@Command(name = "bench")
public final class BenchCommand {}
