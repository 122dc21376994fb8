package dev.reckoner.disfeed;

import dev.reckoner.dis.Cable;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.SentTraffic;
import org.jspecify.annotations.Nullable;

/** Puts PDUs into datagrams for one host, within its cap. */
final class Outbox {
  private final DatagramSink sink;
  private final SentTraffic sent;
  private final byte[] bundle = new byte[Pdu.MAX_DATAGRAM_BYTES];
  private @Nullable PacketCap cap;
  private int burst;
  private int reserve;
  private int bundleLimit;
  private int bundled;
  private int unflushed;
  private boolean capLifted;

  Outbox(DatagramSink sink, SentTraffic sent) {
    this.sink = sink;
    this.sent = sent;
  }

  void reconfigure(DisHostSettings settings) {
    burst = settings.usableBurst();
    reserve = settings.reserve();
    bundleLimit = settings.bundleBytes();
    if (!settings.isCapped()) {
      cap = null;
    } else {
      cap =
          cap == null
              ? new PacketCap(settings.maxPacketsPerSecond(), burst)
              : cap.changedTo(settings.maxPacketsPerSecond(), burst);
    }
  }

  void setCapLifted(boolean lifted) {
    capLifted = lifted;
  }

  /** Sends a PDU, or adds it to the open bundle; false if the cap does not allow that now. */
  boolean offer(byte[] data, int at, int length, boolean mayUseReserve, long nowNanos) {
    if (!makeRoom(length, mayUseReserve, nowNanos)) {
      return false;
    }
    add(data, at, length, nowNanos);
    return true;
  }

  private boolean makeRoom(int length, boolean mayUseReserve, long nowNanos) {
    if (bundled > 0 && bundled + length <= bundleLimit) {
      return true;
    }
    closeBundle(nowNanos);
    if (cap != null && !capLifted) {
      if (firstChanceNanos(mayUseReserve) > nowNanos) {
        return false;
      }
      cap.spend(nowNanos);
      unflushed++;
    }
    return true;
  }

  private void add(byte[] data, int at, int length, long nowNanos) {
    System.arraycopy(data, at, bundle, bundled, length);
    bundled += length;
    // Receivers disagree on padding, so a bundle ends where it would need some.
    if (bundled >= bundleLimit || bundled != Pdu.aligned(bundled)) {
      closeBundle(nowNanos);
    }
  }

  private void closeBundle(long nowNanos) {
    if (bundled > 0) {
      sendNow(bundle, 0, bundled, nowNanos);
      bundled = 0;
    }
  }

  /** Sends a datagram as it is, whatever the cap. */
  void sendAlone(byte[] data, int at, int length, long nowNanos) {
    closeBundle(nowNanos);
    sendNow(data, at, length, nowNanos);
  }

  private void sendNow(byte[] data, int at, int length, long nowNanos) {
    if (sink.send(data, at, length, nowNanos)) {
      sent.add(length, Cable.packetsOfDatagram(length), nowNanos);
    } else {
      sent.addFailure(nowNanos);
    }
  }

  String problem(long nowNanos) {
    return sink.problem(nowNanos);
  }

  long takeLateFailures() {
    return sink.takeLateFailures();
  }

  void flush(long nowNanos) {
    closeBundle(nowNanos);
    long leftAtNanos = sink.flush(nowNanos);
    if (cap != null) {
      cap.leftAt(unflushed, leftAtNanos);
    }
    unflushed = 0;
  }

  /**
   * When to try again: at the first chance for an event, otherwise once most of a burst is saved.
   */
  long retryAtNanos(boolean eventWaits) {
    return cap == null
        ? Nanos.NEVER
        : cap.allowsAtNanos(eventWaits ? 1 : Math.max(1 + reserve, burst - burst / 8));
  }

  long firstChanceNanos(boolean mayUseReserve) {
    return cap == null ? 0 : cap.allowsAtNanos(mayUseReserve ? 1 : 1 + reserve);
  }
}
