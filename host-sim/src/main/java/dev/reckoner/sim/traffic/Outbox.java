package dev.reckoner.sim.traffic;

import dev.reckoner.sim.model.TrueState;
import dev.reckoner.sim.sender.Deviation;
import dev.reckoner.sim.sender.ReportEncoder;
import java.util.ArrayDeque;

/** The PDUs of the frame being simulated, and the scratch space that all entities share. */
final class Outbox {
  final ArrayDeque<byte[]> pdus = new ArrayDeque<>();
  final TrueState truth = new TrueState();
  final Deviation deviation = new Deviation();
  final ReportEncoder encoder = new ReportEncoder();
}
