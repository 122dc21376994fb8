package dev.reckoner.disfeed;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.interest.Interest;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.HostFigure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * Decides which voice transmissions a capped host hears. When they do not all fit, the least wanted
 * are muted to their end, because scattered packets of each would leave none that can be
 * understood.
 */
final class Talkers {
  /** Radios that talk at once. Past this, further ones are muted. */
  static final int MAX_TALKERS = 1024;

  /** A silence this long ends a transmission. */
  private static final long PAUSE_NANOS = 300 * Nanos.MILLISECOND;

  /** One that goes on and on is heard again once there has been room for it for this long. */
  private static final long RESUME_NANOS = 3 * Nanos.SECOND;

  // A rate can first be measured, is then trusted over the stated one, and then forgets its past.
  private static final long MEASURED_NANOS = 30 * Nanos.MILLISECOND;
  private static final long TRUSTED_NANOS = 500 * Nanos.MILLISECOND;
  private static final long MEMORY_NANOS = 2 * Nanos.SECOND;

  private static final double USUAL_PER_SECOND = 50;

  private static final class Talker {
    long radio;
    float rank;
    boolean muted;
    long startedNanos;
    long heardNanos;
    long lackedRoomNanos;
    double statedPerSecond;
    double packetsPerSignal;
    long countedFromNanos;
    double signals;

    /** What it takes of the cap; 0 until that has been seen, and once it has fallen silent. */
    double packetsPerSecond(long nowNanos) {
      long spanNanos = heardNanos - countedFromNanos;
      if (spanNanos < MEASURED_NANOS) {
        return 0;
      }
      double measured = signals / Nanos.toSeconds(spanNanos);
      double rate = spanNanos < TRUSTED_NANOS ? Math.min(measured, statedPerSecond) : measured;
      return rate * Nanos.toSeconds(nowNanos - heardNanos) > 4 ? 0 : rate * packetsPerSignal;
    }

    boolean isLessWantedThan(Talker other) {
      return rank != other.rank ? rank > other.rank : startedNanos >= other.startedNanos;
    }
  }

  private final Long2ObjectHashMap<Talker> byRadio = new Long2ObjectHashMap<>();

  /** Those that are talking come first, and the rest are kept for reuse. */
  private final List<Talker> talkers = new ArrayList<>();

  private final Interest interest;
  private final CapLoad load;
  private final Books books;
  private double heardPerSecond;
  private int muted;

  Talkers(Interest interest, CapLoad load, Books books) {
    this.interest = interest;
    this.load = load;
    this.books = books;
  }

  /** Takes note of a voice Signal, and says whether the host is to hear it. */
  boolean admit(byte[] data, int at, int length, long nowNanos) {
    long radio = Radios.key(data, at);
    Talker talker = byRadio.get(radio);
    if (talker == null) {
      return byRadio.size() < MAX_TALKERS && !start(radio, data, at, length, nowNanos).muted;
    }
    talker.heardNanos = nowNanos;
    talker.signals++;
    if (nowNanos - talker.countedFromNanos > MEMORY_NANOS) {
      talker.countedFromNanos += (nowNanos - talker.countedFromNanos) / 2;
      talker.signals /= 2;
    }
    return !talker.muted;
  }

  /** Whether the Signal's transmission has been muted since it was queued. */
  boolean isMuted(byte[] data, int at) {
    Talker talker = muted == 0 ? null : byRadio.get(Radios.key(data, at));
    return talker != null && talker.muted;
  }

  /** What the transmissions that the host hears take of the cap. */
  double packetsPerSecond() {
    return heardPerSecond;
  }

  private Talker start(long radio, byte[] data, int at, int length, long nowNanos) {
    if (talkers.size() == byRadio.size()) {
      talkers.add(new Talker());
    }
    Talker talker = talkers.get(byRadio.size());
    byRadio.put(radio, talker);
    talker.radio = radio;
    talker.rank = interest.voiceRank(data, at);
    talker.muted = false;
    talker.startedNanos = talker.heardNanos = talker.countedFromNanos = nowNanos;
    talker.signals = 0;
    double stated =
        (double) Bytes.i32(data, at + SignalPdu.SAMPLE_RATE)
            / Bytes.u16(data, at + SignalPdu.SAMPLES);
    talker.statedPerSecond =
        stated >= 5 && stated <= 2 * USUAL_PER_SECOND ? stated : USUAL_PER_SECOND;
    talker.packetsPerSignal = load.packetsPerPdu(length);
    // Alone, it gets the benefit of the doubt until its rate has been seen.
    if (heardPerSecond > 0) {
      double wanted = talker.statedPerSecond * talker.packetsPerSignal;
      double room = load.roomForVoice(muted > 0) - wanted;
      if (heardPerSecond > room && takenByThoseThatStay(talker, nowNanos) > room) {
        mute(talker, nowNanos);
      } else {
        muteDownTo(room, nowNanos);
      }
    }
    return talker;
  }

  /** A call that is cut short is of little use, so only a much better one displaces it. */
  private double takenByThoseThatStay(Talker newcomer, long nowNanos) {
    double taken = 0;
    for (int i = 0; i < byRadio.size(); i++) {
      Talker other = talkers.get(i);
      taken +=
          !other.muted && !Interest.outranks(newcomer.rank, other.rank)
              ? other.packetsPerSecond(nowNanos)
              : 0;
    }
    return taken;
  }

  /** Ends the transmissions that have fallen silent, and fits the rest. Call once a frame. */
  void review(long nowNanos) {
    heardPerSecond = 0;
    for (int i = byRadio.size() - 1; i >= 0; i--) {
      Talker talker = talkers.get(i);
      if (nowNanos - talker.heardNanos > PAUSE_NANOS) {
        muted -= talker.muted ? 1 : 0;
        byRadio.remove(talker.radio);
        Collections.swap(talkers, i, byRadio.size());
      } else if (!talker.muted) {
        heardPerSecond += talker.packetsPerSecond(nowNanos);
      }
    }
    muteDownTo(load.roomForVoice(false), nowNanos);
    if (muted > 0) {
      resumeMostWanted(nowNanos);
    }
  }

  private void muteDownTo(double room, long nowNanos) {
    while (heardPerSecond > room) {
      Talker least = null;
      for (int i = 0; i < byRadio.size(); i++) {
        Talker talker = talkers.get(i);
        if (!talker.muted
            && talker.packetsPerSecond(nowNanos) > 0
            && (least == null || talker.isLessWantedThan(least))) {
          least = talker;
        }
      }
      if (least == null) {
        return;
      }
      heardPerSecond -= least.packetsPerSecond(nowNanos);
      mute(least, nowNanos);
    }
  }

  private void mute(Talker talker, long nowNanos) {
    talker.muted = true;
    talker.lackedRoomNanos = nowNanos;
    muted++;
    books.count(HostFigure.TRANSMISSIONS_MUTED, 1);
  }

  private void resumeMostWanted(long nowNanos) {
    double spare = load.roomForVoice(muted > 1) - heardPerSecond;
    Talker most = null;
    for (int i = 0; i < byRadio.size(); i++) {
      Talker talker = talkers.get(i);
      if (talker.muted && talker.packetsPerSecond(nowNanos) > spare) {
        talker.lackedRoomNanos = nowNanos;
      } else if (talker.muted
          && nowNanos - talker.lackedRoomNanos > RESUME_NANOS
          && (most == null || most.isLessWantedThan(talker))) {
        most = talker;
      }
    }
    if (most != null) {
      most.muted = false;
      muted--;
      heardPerSecond += most.packetsPerSecond(nowNanos);
    }
  }
}
