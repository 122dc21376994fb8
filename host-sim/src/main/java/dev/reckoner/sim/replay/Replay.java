package dev.reckoner.sim.replay;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One replay of a capture, with its pauses, jumps and loops. It never waits: its caller calls
 * {@link #step} when it asks, by a real clock or a virtual one. One thread uses it, but any may
 * call {@link #interrupt}.
 */
public final class Replay implements AutoCloseable {
  /** Where the datagrams go. */
  @FunctionalInterface
  public interface Outlet {
    /** {@code port} is the one to which the datagram went when it was captured. */
    void send(byte[] data, int at, int length, int port);
  }

  /** In a silence, timeouts and orders are looked for this often. */
  private static final long TICK_NANOS = 10 * Nanos.MILLISECOND;

  private final Supplier<CaptureReader> opener;
  private final ReplaySettings settings;
  private final Outlet outlet;
  private final LongSupplier clockNanos;
  private final Retimer retimer;
  private final Receivers receivers;
  private volatile boolean interrupted;
  private Tape tape;
  private Tape furthest;
  private Playhead playhead;
  private boolean justArrived;
  private double speed;
  private long positionNanos;
  private long startNanos;
  private long firstSentNanos;
  private long lastSentNanos;
  private long sentSinceJump;
  private long worstDelayNanos;
  private boolean ending;

  /**
   * @param opener gives a new reader each time, for loops and for jumps back
   * @param clockNanos the real time, from 0 up
   * @param utcOffsetNanos UTC, in nanoseconds since 1970, less that
   */
  public Replay(
      Supplier<CaptureReader> opener,
      ReplaySettings settings,
      Outlet outlet,
      LongSupplier clockNanos,
      long utcOffsetNanos) {
    this.opener = opener;
    this.settings = settings;
    this.outlet = outlet;
    this.clockNanos = clockNanos;
    speed = settings.speed();
    playhead = new Playhead(0, 0, speed);
    tape = furthest = new Tape(opener.get(), settings, settings.span().fromNanos());
    retimer = new Retimer(() -> tape, settings, outlet, utcOffsetNanos);
    receivers = retimer.receivers;
  }

  /** Reads up to the span's start; false if no DIS comes from there on. */
  public boolean start() {
    startNanos = settings.span().fromNanos();
    if (settings.skipsLeadIn() && tape.nextNanos() < settings.span().untilNanos()) {
      startNanos = tape.nextNanos();
    }
    tape.windTo(startNanos, () -> interrupted);
    rehearse();
    arriveAt(startNanos);
    return !tape.isAtEnd();
  }

  /**
   * Code that runs for the first time is slow, and an announcement that leaves 30 ms late puts an
   * aircraft 30 m off at 4 times, for a receiver that goes by arrival. So it is made once for
   * nobody.
   */
  private void rehearse() {
    Retimer unheard = new Retimer(() -> tape, settings, (data, at, length, port) -> {}, 0);
    unheard.at(0, startNanos, speed);
    unheard.receivers.enter(tape.scene);
    while (unheard.receivers.hasTurns()) {
      unheard.receivers.takeTurn(0);
    }
  }

  /** Does one thing that is due. Returns the real time to call again, or never once it is over. */
  public long step() {
    long nowNanos = now();
    long dueNanos = ending ? Nanos.NEVER : dueNanos();
    if (nowNanos >= receivers.nextTurnNanos() && (receivers.hasTurns() || !ending)) {
      catchUp(nowNanos);
      receivers.takeTurn(nowNanos);
      return nowNanos;
    }
    if (receivers.hasTurns() && (ending || playhead.isUnpaced())) {
      return receivers.nextTurnNanos();
    }
    if (ending) {
      return Nanos.NEVER;
    }
    if (nowNanos < dueNanos) {
      catchUp(nowNanos);
      return Math.min(dueNanos, Math.min(receivers.nextTurnNanos(), nowNanos + TICK_NANOS));
    }
    if (tape.nextNanos() <= settings.span().untilNanos() && !tape.isAtEnd()) {
      send(playhead.isUnpaced() ? nowNanos : dueNanos, nowNanos);
    } else if (settings.loop() && tape.damage() == null) {
      jumpTo(startNanos, true);
    } else {
      finish();
    }
    return nowNanos;
  }

  /** The capture's time stands still from an arrival until the replay is next looked at. */
  private long now() {
    long nowNanos = clockNanos.getAsLong();
    if (justArrived) {
      justArrived = false;
      playhead = new Playhead(nowNanos, positionNanos, playhead.speed());
    }
    return nowNanos;
  }

  private long dueNanos() {
    return playhead.realAt(nextEventNanos());
  }

  /** The position of the next datagram, or of the end. */
  private long nextEventNanos() {
    if (!tape.isAtEnd()) {
      return Math.min(tape.nextNanos(), settings.span().untilNanos());
    }
    if (!settings.loop()) {
      return tape.reader.timeNanos();
    }
    // The mean gap between passes keeps the rate. A capture of one instant must not flood.
    long spanNanos = sentSinceJump == 0 ? 0 : lastSentNanos - firstSentNanos;
    long gapNanos = spanNanos == 0 ? Nanos.SECOND : spanNanos / (sentSinceJump - 1);
    return Math.min(tape.reader.timeNanos() + gapNanos, Nanos.NEVER);
  }

  /** Moves to the present, or as near to it as the datagrams that have yet to be sent allow. */
  private void catchUp(long nowNanos) {
    long realNanos = nowNanos;
    if (!ending && !playhead.isUnpaced()) {
      realNanos = Math.min(nowNanos, dueNanos());
      positionNanos =
          Math.max(positionNanos, Math.min(playhead.positionAt(realNanos), nextEventNanos()));
      tape.scene.advance(positionNanos);
    }
    retimer.at(realNanos, positionNanos, playhead.speed());
  }

  private void send(long realNanos, long nowNanos) {
    CaptureReader reader = tape.reader;
    positionNanos = lastSentNanos = reader.timeNanos();
    if (sentSinceJump++ == 0) {
      firstSentNanos = positionNanos;
    }
    worstDelayNanos = Math.max(worstDelayNanos, nowNanos - realNanos);
    if (settings.raw()) {
      outlet.send(reader.data(), reader.offset(), reader.length(), reader.destinationPort());
    } else {
      retimer.at(realNanos, positionNanos, speed);
      retimer.sendRecorded();
    }
    tape.next();
  }

  /** Goes to a time in the capture, or as near to it as the capture and the span's end allow. */
  public void jumpTo(long nanos) {
    jumpTo(Math.max(0, Math.min(nanos, settings.span().untilNanos())), false);
  }

  private void jumpTo(long nanos, boolean looping) {
    if (ending) {
      return;
    }
    intervene();
    receivers.leaveScene();
    boolean seeks = settings.seeks() && tape.reader.isWorthSeeking(positionNanos, nanos);
    if (looping || nanos <= positionNanos || seeks) {
      tape.close();
      furthest = furthest();
      long lastNanos = tape.reader.durationNanos().orElse(nanos);
      tape = new Tape(opener.get(), settings, Math.min(nanos, lastNanos));
    }
    arriveAt(nanos);
  }

  private void arriveAt(long nanos) {
    tape.windTo(nanos, () -> interrupted);
    positionNanos = Math.min(nanos, tape.isAtEnd() ? tape.reader.timeNanos() : tape.nextNanos());
    tape.scene.advance(positionNanos);
    receivers.enter(tape.scene);
    sentSinceJump = 0;
    justArrived = true;
  }

  public boolean isPaused() {
    return playhead.speed() == 0;
  }

  public void setPaused(boolean paused) {
    if (paused != isPaused()) {
      runAt(paused ? 0 : speed, true);
    }
  }

  /** The speed at which it plays, or will once the pause is over. */
  public double speed() {
    return speed;
  }

  public void setSpeed(double newSpeed) {
    if (newSpeed != speed && !isPaused()) {
      runAt(newSpeed, false);
    }
    speed = newSpeed;
  }

  private void runAt(double playheadSpeed, boolean reissuesAll) {
    if (!ending) {
      intervene();
      playhead = new Playhead(clockNanos.getAsLong(), positionNanos, playheadSpeed);
      receivers.reissue(reissuesAll);
    }
  }

  private void intervene() {
    catchUp(now());
    retimer.endVerbatim();
  }

  /**
   * Sends no more of the capture. Further steps deactivate everything if the settings ask for that,
   * or else complete an announcement that is under way.
   */
  public void finish() {
    if (!ending && settings.deactivates()) {
      intervene();
      receivers.leaveScene();
      receivers.enter(Tape.emptyScene());
    } else if (!ending && interrupted) {
      receivers.forget();
    }
    ending = true;
  }

  /** Cuts short the reading for a start or a jump, before {@link #finish}. */
  public void interrupt() {
    interrupted = true;
  }

  /** The time in the capture that has been reached. */
  public long positionNanos() {
    return positionNanos;
  }

  /** The reader that has gone furthest, which holds the counts and warnings. */
  public CaptureReader reader() {
    return furthest().reader;
  }

  private Tape furthest() {
    return tape.reader.timeNanos() > furthest.reader.timeNanos() ? tape : furthest;
  }

  /** What ended the capture early, if anything did. */
  public @Nullable BadInputException damage() {
    return tape.damage();
  }

  /**
   * What a replay has done besides sending the capture.
   *
   * @param worstDelayNanos how far behind its time the latest datagram left
   * @param refusedReports as in {@link Scene#refusedReports}
   */
  public record Totals(
      long pdusMade,
      long voicePdusLeftOut,
      long lateStatesLeftOut,
      long worstDelayNanos,
      long refusedReports) {}

  public Totals totals() {
    return new Totals(
        retimer.pdusMade(),
        retimer.voicePdusLeftOut(),
        retimer.lateStatesLeftOut(),
        worstDelayNanos,
        retimer.isVerbatim() ? 0 : furthest().scene.refusedReports());
  }

  @Override
  public void close() {
    tape.close();
  }
}
