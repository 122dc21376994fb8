package dev.reckoner.box;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.host.HostFeed;

/** Drives a box in virtual time, waking it exactly when it asks to be woken. */
public final class VirtualRun {
  private final Box box;
  private long nowNanos;
  private long dueNanos;

  public VirtualRun(Box box) {
    this.box = box;
  }

  public long nowNanos() {
    return nowNanos;
  }

  /** Runs every frame and send that is due up to and including the given time. */
  public void runUntil(long nanos) {
    while (dueNanos <= nanos) {
      nowNanos = Math.max(nowNanos, dueNanos);
      dueNanos = box.advance(nowNanos);
    }
    nowNanos = Math.max(nowNanos, nanos);
  }

  /** Does at once what has been asked of the box in some other way, as by a host's message. */
  public void wake() {
    dueNanos = box.advance(nowNanos);
  }

  /** Runs up to the given time, and then hands the box a datagram from the LAN. */
  public void receiveFromLan(byte[] data, int at, int length, long source, long nanos) {
    runUntil(nanos);
    box.receiveFromLan(data, at, length, source, nowNanos);
    wake();
  }

  /** Hands the box the stream's current datagram, at its time. */
  public void receiveFromLan(DatagramStream stream) {
    receiveFromLan(
        stream.data(), stream.offset(), stream.length(), stream.source(), stream.timeNanos());
  }

  public void receiveFromHost(
      HostFeed host, byte[] data, int at, int length, long source, long nanos) {
    runUntil(nanos);
    box.receiveFromHost(host, data, at, length, source, nowNanos);
    wake();
  }
}
