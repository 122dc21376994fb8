package dev.reckoner.framefeed;

import dev.reckoner.frame.FrameFormat;
import dev.reckoner.host.Schedule;
import dev.reckoner.math.Nanos;

/** When one host gets its frames: at a fixed rate or as it asks, and no faster than it reads. */
final class Pace {
  /** The first frame waits this long for a greeting, which may change what it holds. */
  static final long GREETING_NANOS = 100 * Nanos.MILLISECOND;

  /** Replies are spaced by their size, so that a host that asks without pause starves nobody. */
  private static final long REPLY_GAP_NANOS_PER_BYTE = 2;

  private Schedule schedule;
  private long heldUntilNanos;
  private long replyAllowedNanos;
  private long sentAtNanos;
  private long validAtNanos;
  private boolean hostTimed;
  private int waitingRequest;
  private long waitingLeadNanos;

  // Counts of frames, which wrap.
  private int framesSent;
  private int framesRead;
  private int window;

  private boolean hasReceipts;
  private long readFrameNanos;
  private long lagNanos;

  Pace(double rateHz, long nowNanos) {
    schedule = new Schedule(rateHz, nowNanos);
    sentAtNanos = readFrameNanos = nowNanos;
  }

  void setRate(double rateHz, long nowNanos) {
    schedule = new Schedule(rateHz, nowNanos);
  }

  long periodNanos() {
    return schedule.periodNanos();
  }

  void holdUntil(long nanos) {
    heldUntilNanos = nanos;
  }

  /** 0 for no limit. */
  void setWindow(int frames) {
    window = frames;
  }

  /** Ends frames at the fixed rate. A request that is still waiting is replaced. */
  void request(int number, long leadNanos) {
    hostTimed = true;
    waitingRequest = number;
    waitingLeadNanos = leadNanos;
  }

  boolean isHostTimed() {
    return hostTimed;
  }

  /**
   * Takes a receipt, unless it is for a frame that is before the last receipt's or was not sent.
   */
  boolean receipt(int sequence, long frameNanos, long nowNanos) {
    if (Integer.compareUnsigned(sequence + 1 - framesRead, framesSent - framesRead) > 0) {
      return false;
    }
    framesRead = sequence + 1;
    hasReceipts = true;
    readFrameNanos = Math.max(0, Math.min(frameNanos, nowNanos));
    lagNanos = hostTimed ? 0 : nowNanos - readFrameNanos;
    return true;
  }

  boolean isWindowUsedUp() {
    return window != 0 && Integer.compareUnsigned(framesSent - framesRead, window) >= 0;
  }

  /** How old frames are when the host reads them, going by its receipts; 0 if it sends none. */
  long lagNanos(long nowNanos) {
    return isWindowUsedUp() && !hostTimed ? nowNanos - readFrameNanos : hasReceipts ? lagNanos : 0;
  }

  /** When there is next something to decide. */
  long dueNanos(boolean canSend) {
    return Math.min(
        schedule.dueNanos(), canSend && waitingRequest != 0 ? replyAllowedNanos : Nanos.NEVER);
  }

  /** Moves on to now, and says whether a frame at the fixed rate has come due. */
  boolean takeTick(long nowNanos) {
    boolean due = schedule.take(nowNanos) > 0 && !hostTimed && nowNanos >= heldUntilNanos;
    validAtNanos = due ? schedule.lastDueNanos() : nowNanos + waitingLeadNanos;
    return due;
  }

  boolean isReplyDue(long nowNanos) {
    return waitingRequest != 0 && nowNanos >= replyAllowedNanos;
  }

  /** Of the frame that is being made, as are the next two. */
  long validAtNanos() {
    return validAtNanos;
  }

  int requestNumber() {
    return waitingRequest;
  }

  int sequence() {
    return framesSent;
  }

  void sent(int promisedBytes, long nowNanos) {
    framesSent++;
    waitingRequest = 0;
    sentAtNanos = nowNanos;
    replyAllowedNanos =
        nowNanos + REPLY_GAP_NANOS_PER_BYTE * (promisedBytes - FrameFormat.HEADER_BYTES);
  }

  long sentAtNanos() {
    return sentAtNanos;
  }
}
