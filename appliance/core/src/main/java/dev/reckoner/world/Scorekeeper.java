package dev.reckoner.world;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.reckoning.Poses;
import org.jspecify.annotations.Nullable;

/** Notes what each PDU says about its sender, for the scorecard and for {@code why}. */
public final class Scorekeeper {
  private final SenderTable senders;
  private final History history;
  private final Poses reckoned = new Poses();

  Scorekeeper(SenderTable senders, History history) {
    this.senders = senders;
    this.history = history;
  }

  /** Measures a report against the entity as it was before. */
  void noteReport(
      Entity entity,
      Sender sender,
      Kinematics report,
      long source,
      long validAtNanos,
      long nowNanos) {
    if (source != entity.source) {
      // A restart changes the port once; two senders on one machine take turns.
      if (Endpoint.address(source) != Endpoint.address(entity.source)
          || source == entity.earlierSource) {
        sender.conflict(entity.key, entity.source, source);
      }
      entity.earlierSource = entity.source;
    }
    if (entity.held) {
      return;
    }
    if (10 * (nowNanos - entity.heardAtNanos) > 11 * entity.heartbeatNanos) {
      sender.lateHeartbeat();
    }
    entity.motion.position(validAtNanos, reckoned, 0);
    sender.jumped(Math.sqrt(reckoned.distanceSquared(0, report.x, report.y, report.z)));
  }

  /** Counts a bad PDU against its sender, as far as its first bytes tell who that is. */
  public void noteMalformed(
      Defect defect, byte[] data, int at, int length, long source, long nowNanos) {
    Sender sender =
        defect == Defect.VERSION ? null : noteOriginator(data, at, length, source, nowNanos);
    if (sender != null) {
      sender.malformed();
    }
    if (length >= EntityStatePdu.FORCE && Pdu.isEntityState(Pdu.type(data, at))) {
      history.note(History.Fate.MALFORMED, defect, data, at, length, source, nowNanos);
    }
  }

  /** Counts an Entity State with length 0 against its sender. */
  public void noteZeroLength(long key) {
    Sender sender = senders.of(key);
    if (sender != null) {
      sender.malformed();
    }
  }

  public void noteWrongExercise(byte[] data, int at, int length, long source, long nowNanos) {
    if (Pdu.isEntityState(Pdu.type(data, at))) {
      history.note(History.Fate.WRONG_EXERCISE, null, data, at, length, source, nowNanos);
    }
  }

  @Nullable Sender noteOriginator(byte[] data, int at, int length, long source, long nowNanos) {
    if (length < EntityStatePdu.FORCE || !PduClass.namesOriginator(Pdu.type(data, at))) {
      return null;
    }
    Sender sender = senders.of(EntityStatePdu.key(data, at));
    if (sender != null) {
      sender.heard(source, nowNanos);
    }
    return sender;
  }
}
