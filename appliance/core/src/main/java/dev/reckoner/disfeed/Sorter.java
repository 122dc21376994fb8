package dev.reckoner.disfeed;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.interest.Interest;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.HostFigure;
import org.jspecify.annotations.Nullable;

/**
 * Puts each PDU for a DIS host in its lane, and takes out those that are no longer worth sending.
 */
final class Sorter {
  /** Speech that is later than this is worse than a gap. */
  static final long VOICE_LIFE_NANOS = 150 * Nanos.MILLISECOND;

  private static final long REPEAT_LIFE_NANOS = Nanos.SECOND;

  private final Repeats repeats = new Repeats();
  private final Lanes lanes;
  private final Talkers talkers;
  private final EntityStates states;
  private final Interest interest;
  private final CapLoad load;
  private final Books books;
  private boolean capped;

  Sorter(
      Lanes lanes,
      Talkers talkers,
      EntityStates states,
      Interest interest,
      CapLoad load,
      Books books) {
    this.lanes = lanes;
    this.talkers = talkers;
    this.states = states;
    this.interest = interest;
    this.load = load;
    this.books = books;
  }

  /** Starts afresh, knowing nothing of what the host has. With no cap, it gets every PDU. */
  void reset(boolean isCapped) {
    capped = isCapped;
    repeats.forgetAll();
  }

  /** Queues a PDU or a coupled pair that counts as so many, and returns its lane; null if lost. */
  @Nullable Lane add(byte[] data, int at, int length, int pdus, long nowNanos) {
    PduClass pduClass = PduClass.of(data, at, Pdu.length(data, at));
    Lane lane = laneOf(pduClass, data, at, length, nowNanos);
    boolean muted = lane == Lane.VOICE && capped && !talkers.admit(data, at, length, nowNanos);
    if (muted || !lanes.add(lane, data, at, length, nowNanos)) {
      books.count(
          lane == Lane.REPEATS ? HostFigure.PDUS_COALESCED : HostFigure.dropped(Pdu.type(data, at)),
          pdus);
      books.count(HostFigure.VOICE_DROPPED, lane == Lane.VOICE ? pdus : 0);
      return null;
    }
    books.count(HostFigure.PDUS_QUEUED, pdus);
    if (lane == Lane.EVENTS) {
      load.noteEvent(length);
    } else if (lane == Lane.VOICE) {
      load.noteVoice(length);
    } else if (pduClass == PduClass.EMISSION && capped) {
      repeats.noteQueued(data, at, lane == Lane.REPEATS, nowNanos);
    }
    return lane;
  }

  /** Queues the current state of an emitter or a radio, which the host has missed. */
  void addGenerated(Lane lane, byte[] data, int at, int length, long nowNanos) {
    if (lanes.holdsCopyOf(data, at)) {
      return;
    }
    if (!lanes.addGenerated(lane, data, at, length, nowNanos)) {
      books.count(HostFigure.CATCH_UPS_DROPPED, 1);
    } else if (capped) {
      repeats.noteQueued(data, at, false, nowNanos);
    }
  }

  private Lane laneOf(PduClass pduClass, byte[] data, int at, int length, long nowNanos) {
    return switch (pduClass) {
      case EVENT -> Lane.EVENTS;
      case VOICE -> Lane.VOICE;
      case STATE -> Lane.DATA;
      case EMISSION -> laneOfEmission(data, at, nowNanos);
      case DATA ->
          interest.isAddressedToHost(data, at, length)
              ? Lane.ADDRESSED
              : interest.isAddressedElsewhere(data, at, length) ? Lane.ELSEWHERE : Lane.DATA;
    };
  }

  private Lane laneOfEmission(byte[] data, int at, long nowNanos) {
    if (Radios.isNamedBy(data, at) && lanes.hasDataOf(Radios.key(data, at))) {
      return Lane.DATA;
    }
    boolean spare =
        capped
            && repeats.isSpare(data, at, nowNanos)
            && states.lacked(EntityStatePdu.key(data, at)) == HostModel.NONE;
    return spare ? Lane.REPEATS : Lane.NEWS;
  }

  /** Leaves the lanes of voice and of repeats empty, or with a first PDU that is worth sending. */
  void dropStale(long nowNanos) {
    dropStaleVoice(nowNanos);
    dropStaleRepeats(nowNanos);
  }

  private void dropStaleVoice(long nowNanos) {
    RecordQueue voice = lanes.queue(Lane.VOICE);
    while (capped
        && !voice.isEmpty()
        && (nowNanos - voice.time() > VOICE_LIFE_NANOS
            || talkers.isMuted(voice.data(), voice.offset()))) {
      books.settle(PduSender.pdusOfFirst(voice), HostFigure.DROPPED_RADIO);
      books.count(HostFigure.VOICE_DROPPED, PduSender.pdusOfFirst(voice));
      lanes.removeFirst(Lane.VOICE);
    }
  }

  private void dropStaleRepeats(long nowNanos) {
    RecordQueue waiting = lanes.queue(Lane.REPEATS);
    while (!waiting.isEmpty()
        && (nowNanos - waiting.time() > REPEAT_LIFE_NANOS
            || !repeats.isCurrent(waiting.data(), waiting.offset()))) {
      books.settle(1, HostFigure.PDUS_COALESCED);
      lanes.removeFirst(Lane.REPEATS);
    }
  }
}
