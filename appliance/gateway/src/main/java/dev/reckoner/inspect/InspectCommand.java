package dev.reckoner.inspect;

import picocli.CommandLine.Command;

@Command(name = "inspect")
public final class InspectCommand {}
