package dev.reckoner.doctor;

import picocli.CommandLine.Command;

@Command(name = "doctor")
public final class DoctorCommand {}
