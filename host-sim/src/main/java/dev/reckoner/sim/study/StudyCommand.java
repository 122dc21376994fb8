package dev.reckoner.sim.study;

import picocli.CommandLine.Command;

@Command(name = "study")
public final class StudyCommand {}
