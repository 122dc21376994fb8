package dev.reckoner.publish;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.frame.PublishFormat;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.Reporter;
import dev.reckoner.sending.TrueState;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One entity of a host: its last description and pose, and the Entity States that they call for.
 */
final class PublishedEntity {
  /** Under the 12 s after which receivers would time it out themselves. */
  private static final long LEAST_SILENCE_NANOS = 10 * Nanos.SECOND;

  /** Many receivers go by arrival time, so a pose older than this is brought up to date. */
  private static final long FRESH_NANOS = 10 * Nanos.MILLISECOND;

  /** A heartbeat waits this long for a new pose, before the last one is brought forward. */
  private static final long POSE_WAIT_NANOS = 50 * Nanos.MILLISECOND;

  /** Without poses, one message must not call for an endless stream of PDUs. */
  private static final long LEAST_UNPROMPTED_NANOS = 250 * Nanos.MILLISECOND;

  /** How often an entity that a Stop/Freeze holds is looked at again. */
  private static final long PAUSE_NANOS = Nanos.SECOND;

  /** A little over the step of a DIS timestamp, so that no two reports share one. */
  private static final long STAMP_STEP_NANOS = 2000;

  private final TrueState truth = new TrueState();
  private final PoseClock clock = new PoseClock();
  private final PublishedParts parts = new PublishedParts();
  private final double firstHeartbeatShare;

  /** Null once the host has left. */
  private @Nullable RateEstimator rates = new RateEstimator();

  private PublishedDescription description;
  private byte[] describingPdu;
  private Reporter reporter;
  private boolean hasPose;
  private boolean hasNewPose;
  private boolean isActive;
  private long heardAtNanos;
  private long pausedUntilNanos;
  private long sentAtNanos = -STAMP_STEP_NANOS;

  /** Whether it is among those that its host has yet to {@link #judge}. */
  boolean isQueued;

  PublishedEntity(PublishedDescription description, double firstHeartbeatShare) {
    this.description = description;
    this.firstHeartbeatShare = firstHeartbeatShare;
    describingPdu = description.toPdu();
    reporter = newReporter();
  }

  private Reporter newReporter() {
    return new Reporter(description.thresholds(), firstHeartbeatShare);
  }

  PublishedDescription description() {
    return description;
  }

  /** Whether receivers have it from this host. */
  boolean isActive() {
    return isActive;
  }

  long heardAtNanos() {
    return heardAtNanos;
  }

  long sentAtNanos() {
    return sentAtNanos;
  }

  /** Makes a report due. */
  void describe(PublishedDescription changed) {
    description = changed;
    describingPdu = changed.toPdu();
    reporter = newReporter();
  }

  /** Whether a report is due whatever the pose. */
  boolean hasNews() {
    return hasPose && !reporter.hasSent();
  }

  /** Takes a checked pose message, whose motion is in {@code work.state}. */
  void takePose(ByteBuffer message, int given, long nowNanos, Workspace work) {
    TrueState pose = work.state;
    boolean moved =
        truth.position.distanceSquaredTo(pose.position.x, pose.position.y, pose.position.z) > 0
            || truth.attitude.roughAngleTo(pose.attitude) > 0;
    double stepS = clock.observe(message.getLong(PublishFormat.POSE_TIME), moved, nowNanos);
    requireNonNull(rates).add(stepS, truth, pose, given, work);
    parts.take(message, stepS);
    truth.set(pose);
    hasPose = hasNewPose = true;
    heardAtNanos = nowNanos;
  }

  /** Says whether the newest pose and description call for a report. */
  boolean judge(Workspace work) {
    if (hasNewPose) {
      hasNewPose = false;
      clock.settle();
    }
    long nanos = clock.trueAtNanos();
    return hasPose
        && (reporter.due(nanos, truth, work.deviation.measure(reporter.belief(), nanos, truth))
                != Reporter.Due.NO
            || parts.stray(Nanos.toSeconds(nanos - sentAtNanos), description.thresholds()));
  }

  /** When a heartbeat must go, though no pose has come to prompt it. */
  long heartbeatAtNanos() {
    return Math.max(
        reporter.heartbeatAtNanos() + POSE_WAIT_NANOS,
        Math.max(sentAtNanos + LEAST_UNPROMPTED_NANOS, pausedUntilNanos));
  }

  /** When the host will have fallen silent, if no pose comes. */
  long silentAtNanos() {
    return heardAtNanos
        + Math.max(LEAST_SILENCE_NANOS, Nanos.ofSeconds(2 * description.thresholds().heartbeatS()));
  }

  /** Stands still at the last pose, and starts the time of silence again. */
  void pause(long nowNanos) {
    forgetMotion();
    truth.stop();
    parts.stop();
    heardAtNanos = nowNanos;
    pausedUntilNanos = nowNanos + PAUSE_NANOS;
  }

  /** Sends nothing more until the next pose, which is then reported at once. */
  void retire() {
    forgetMotion();
    parts.clear();
    reporter = newReporter();
    hasPose = hasNewPose = isActive = false;
  }

  private void forgetMotion() {
    clock.reset();
    if (rates != null) {
      rates.reset();
    }
  }

  /** Lets go of nearly all its memory. Only {@link #writeFinal} may follow. */
  void shrink() {
    rates = null;
    parts.clear();
  }

  /** Writes a report to {@code work.pdu}, and takes it as sent. */
  void write(long nowNanos, Workspace work) {
    long trueAtNanos = clock.trueAtNanos();
    boolean fresh = nowNanos - trueAtNanos <= FRESH_NANOS;
    long nanos = Math.max(fresh ? trueAtNanos : nowNanos, sentAtNanos + STAMP_STEP_NANOS);
    boolean frozen = description.has(EntityStatePdu.FROZEN);
    requireNonNull(rates).complete(truth, work.fit);
    double aheadS = frozen ? 0 : Nanos.toSeconds(nanos - trueAtNanos);
    Kinematics report = encode(broughtForward(aheadS, work), nanos, aheadS, work);
    if (frozen) {
      report.stop();
    }
    reporter.sent(report, nanos);
    isActive = true;
  }

  /** Writes a deactivation at the last pose to {@code work.pdu}. */
  void writeFinal(long nowNanos, Workspace work) {
    encode(truth, Math.max(nowNanos, sentAtNanos + STAMP_STEP_NANOS), 0, work);
    EntityStatePdu.setAppearanceBits(work.pdu, 0, EntityStatePdu.DEACTIVATED);
  }

  /** Uses only the rates that receivers do, so that a heartbeat does not make them jump. */
  private TrueState broughtForward(double seconds, Workspace work) {
    int algorithm = description.algorithm().number();
    TrueState state = work.state.set(truth);
    if (seconds > 0 && Algorithm.moves(algorithm)) {
      double rampS = Algorithm.accelerates(algorithm) ? seconds : 0;
      double turnS = Algorithm.rotates(algorithm) ? seconds : 0;
      Vector spin = truth.angularVelocity;
      state
          .position
          .addScaled(truth.velocity, seconds)
          .addScaled(truth.acceleration, rampS * rampS / 2);
      state.velocity.addScaled(truth.acceleration, rampS);
      state.attitude.setProduct(
          truth.attitude,
          work.turn.setRotationVector(spin.x * turnS, spin.y * turnS, spin.z * turnS));
    }
    return state;
  }

  private Kinematics encode(TrueState state, long nanos, double aheadS, Workspace work) {
    byte[] pdu = work.pdu;
    System.arraycopy(describingPdu, 0, pdu, 0, EntityStatePdu.BYTES);
    Kinematics report = work.encoder.encode(state, description.algorithm());
    EntityStatePdu.write(pdu, 0, report);
    if (MotionBounds.check(pdu, 0) != null) {
      // The pose was checked, but what is worked out from it can still be out of bounds.
      report = work.encoder.encode(truth, description.algorithm());
      report.stop();
      EntityStatePdu.write(pdu, 0, report);
    }
    pdu[EntityStatePdu.RECORD_COUNT] =
        (byte) parts.write(pdu, aheadS, description.has(EntityStatePdu.FROZEN));
    Pdu.putLength(pdu, 0, EntityStatePdu.length(pdu, 0));
    Pdu.putTimestamp(pdu, 0, Timestamp.of(nanos, false));
    sentAtNanos = nanos;
    return report;
  }
}
