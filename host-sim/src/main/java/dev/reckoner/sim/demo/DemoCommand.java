package dev.reckoner.sim.demo;

import picocli.CommandLine.Command;

@Command(name = "demo")
public final class DemoCommand {}
