package dev.reckoner.sim.traffic;

import dev.reckoner.sim.sender.SendingEntity;
import java.util.ArrayDeque;

/** The PDUs of the frame being simulated. */
final class PendingPdus {
  final ArrayDeque<byte[]> pdus = new ArrayDeque<>();
  final SendingEntity.Scratch scratch = new SendingEntity.Scratch();

  /** Runs an entity's frame, and returns whether that added its report. */
  boolean step(SendingEntity entity, long nanos, boolean mustReport) {
    return entity.step(nanos, mustReport, scratch) && pdus.add(entity.pdu());
  }
}
