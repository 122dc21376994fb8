package dev.reckoner.sim.exercise;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.math.Nanos;
import java.util.function.Supplier;

/** A capture timed from its first datagram, once or round and round. */
final class Playback implements DatagramStream {
  private final Supplier<CaptureReader> opener;
  private final boolean loop;
  private final CaptureReader firstPass;
  private CaptureReader pass;
  private long datagramsInPass;
  private long passStartNanos;
  private long leadInNanos;
  private long timeNanos;

  Playback(Supplier<CaptureReader> opener, boolean loop) {
    this.opener = opener;
    this.loop = loop;
    firstPass = opener.get();
    pass = firstPass;
  }

  /** Holds the counts and warnings; later passes would only repeat them. */
  CaptureReader firstPass() {
    return firstPass;
  }

  /** After a first step, whether the capture had nothing to play. */
  boolean isEmpty() {
    return datagramsInPass == 0;
  }

  @Override
  public boolean next() {
    while (!pass.next()) {
      if (!loop || datagramsInPass == 0) {
        return false;
      }
      rewind();
    }
    if (datagramsInPass++ == 0) {
      leadInNanos = pass.timeNanos();
    }
    timeNanos = Math.min(passStartNanos + pass.timeNanos() - leadInNanos, Nanos.NEVER);
    return true;
  }

  /** The mean gap between passes keeps the rate. A capture of one instant must not flood. */
  private void rewind() {
    long spanNanos = timeNanos - passStartNanos;
    long gapNanos = spanNanos == 0 ? Nanos.SECOND : spanNanos / (datagramsInPass - 1);
    passStartNanos = Math.min(timeNanos + gapNanos, Nanos.NEVER);
    datagramsInPass = 0;
    pass.close();
    pass = opener.get();
  }

  @Override
  public long timeNanos() {
    return timeNanos;
  }

  @Override
  public byte[] data() {
    return pass.data();
  }

  @Override
  public int offset() {
    return pass.offset();
  }

  @Override
  public int length() {
    return pass.length();
  }

  @Override
  public long source() {
    return pass.source();
  }

  @Override
  public void close() {
    pass.close();
  }
}
