package dev.reckoner.sim.verify;

import picocli.CommandLine.Command;

@Command(name = "verify")
public final class VerifyCommand {}
