package dev.reckoner.sim.plan;

import picocli.CommandLine.Command;

@Command(name = "plan")
public final class PlanCommand {}
