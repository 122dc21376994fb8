package dev.reckoner.sim.traffic;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.model.Range;
import java.util.List;
import java.util.SplittableRandom;

/** The talk on one frequency: one radio at a time keys, speaks for some seconds, and unkeys. */
final class RadioNet extends Talker {
  private static final long PACKET_NANOS = 20 * Nanos.MILLISECOND;

  // The lengths of calls are log-normal: most are a few words, and a few are long reports.
  private static final double MEDIAN_CALL_S = 2.5;
  private static final double CALL_SPREAD = 0.6;
  private static final double MEAN_CALL_S =
      MEDIAN_CALL_S * StrictMath.exp(CALL_SPREAD * CALL_SPREAD / 2);
  private static final Range CALL_S = new Range(0.5, 15);

  private final List<Radio> radios;
  private final double meanSilenceS;
  private final SplittableRandom random;
  private int speaker;
  private int packetsLeft;

  RadioNet(List<Radio> radios, double talkShare, SplittableRandom random) {
    this.radios = radios;
    this.random = random;
    meanSilenceS = MEAN_CALL_S * (1 - talkShare) / talkShare;
    dueNanos = Battle.START_NANOS + random.nextLong(PACKET_NANOS) + silenceNanos();
  }

  @Override
  void send(Battle battle) {
    Radio radio = radios.get(speaker);
    if (!radio.isKeyed()) {
      double callS = MEDIAN_CALL_S * StrictMath.exp(CALL_SPREAD * random.nextGaussian());
      callS = Math.max(CALL_S.least(), Math.min(callS, CALL_S.most()));
      packetsLeft = (int) (Nanos.ofSeconds(callS) / PACKET_NANOS);
      radio.key(true, battle);
    } else if (packetsLeft > 0) {
      packetsLeft--;
      radio.speak(PACKET_NANOS, battle);
    } else {
      radio.key(false, battle);
      speaker = (speaker + 1 + random.nextInt(Math.max(1, radios.size() - 1))) % radios.size();
      dueNanos += silenceNanos();
    }
    dueNanos += PACKET_NANOS;
  }

  private long silenceNanos() {
    return Nanos.ofSeconds(meanSilenceS * random.nextExponential());
  }
}
