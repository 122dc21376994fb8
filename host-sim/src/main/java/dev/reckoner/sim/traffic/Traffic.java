package dev.reckoner.sim.traffic;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.math.Nanos;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Generated DIS traffic in virtual time, one PDU a datagram. The same settings give the same bytes.
 * Every platform has reported by the end of the first second.
 */
public final class Traffic extends ArrayStream {
  /** Every platform's frame rate divides this. Their frames are spread evenly over each round. */
  private static final int ROUNDS_PER_SECOND = 20;

  private static final long ROUND_NANOS = Nanos.SECOND / ROUNDS_PER_SECOND;

  private final GroundTruth truth;
  private final Unit[] units;
  private final byte[] roundsPerFrame;
  private final byte[] roundsToWait;
  private final Battle battle;
  private final long endNanos;
  private final double slotNanos;
  private final PendingPdus pending = new PendingPdus();

  private long roundStartNanos;
  private int index = -1;
  private long frameNanos;

  public Traffic(TrafficSettings settings) {
    truth = new GroundTruth(settings);
    endNanos = Nanos.ofSeconds(settings.seconds());
    SplittableRandom random = new SplittableRandom(settings.seed()).split();
    Application[] applications = new Application[truth.senders()];
    Arrays.setAll(applications, i -> new Application(i + 1, random));
    units = new Unit[settings.entities()];
    roundsPerFrame = new byte[units.length];
    roundsToWait = new byte[units.length];
    slotNanos = (double) ROUND_NANOS / units.length;
    for (int i = 0; i < units.length; i++) {
      Application application = applications[EntityKey.application(truth.key(i)) - 1];
      units[i] = new Unit(settings, truth, i, application, random.split());
      roundsPerFrame[i] = (byte) (ROUNDS_PER_SECOND / truth.platform(i).frameRateHz());
      roundsToWait[i] = (byte) random.nextInt(ROUNDS_PER_SECOND);
    }
    battle = new Battle(settings, applications, random.split(), this);
  }

  /** The true motion behind this stream. Reading it never changes the stream. */
  public GroundTruth truth() {
    return truth;
  }

  @Override
  public boolean next() {
    boolean hasPlatformPdu = runFrames();
    if (battle.sendBefore(hasPlatformPdu ? frameNanos : endNanos)) {
      return true;
    }
    if (hasPlatformPdu) {
      stepTo(pending.pdus.remove(), frameNanos, units[index].application.endpoint);
    }
    return hasPlatformPdu;
  }

  /** Runs frames until one has made a PDU, and returns false if the run ends first. */
  private boolean runFrames() {
    while (pending.pdus.isEmpty()) {
      if (++index == units.length) {
        index = 0;
        roundStartNanos += ROUND_NANOS;
      }
      long nanos = roundStartNanos + (long) (index * slotNanos);
      if (nanos >= endNanos) {
        return false;
      }
      if (roundsToWait[index]-- == 0) {
        roundsToWait[index] += roundsPerFrame[index];
        frameNanos = nanos;
        units[index].step(nanos, pending);
      }
    }
    return true;
  }
}
