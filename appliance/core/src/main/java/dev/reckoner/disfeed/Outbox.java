package dev.reckoner.disfeed;

import dev.reckoner.dis.Cable;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.metrics.SentTraffic;
import dev.reckoner.translate.Translator;
import org.jspecify.annotations.Nullable;

/** Puts PDUs into datagrams for one host, within its cap. */
final class Outbox {
  /** Routine traffic that waits for the cap goes at least this often, if the cap is that high. */
  private static final int RUNS_PER_SECOND = 55;

  private final DatagramSink sink;
  private final SentTraffic sent;
  private final byte[] bundle = new byte[Pdu.MAX_DATAGRAM_BYTES];
  private @Nullable PacketCap cap;
  private @Nullable Translator translator;
  private int burst;
  private int eventReserve;
  private int reserve;
  private int burstReserve;
  private int routineRun;
  private int bundleLimit;
  private int bundled;
  private boolean bundleIsApart;
  private int unflushed;
  private boolean capLifted;

  Outbox(DatagramSink sink, SentTraffic sent) {
    this.sink = sink;
    this.sent = sent;
  }

  void reconfigure(DisHostSettings settings) {
    burst = settings.usableBurst();
    eventReserve = (settings.reserve(false) + 1) / 2;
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

  /** Call after {@link #reconfigure}, and whenever voice starts or stops being expected. */
  void keepReserve(DisHostSettings settings, boolean withVoice) {
    reserve = settings.reserve(withVoice);
    burstReserve = settings.burstReserve(withVoice);
    // A run stops short of the burst, so that waking a little late wastes none of the cap.
    int mostOfBurst = burst - burst / 8 - burstReserve;
    routineRun =
        Math.max(1, Math.min(mostOfBurst, settings.maxPacketsPerSecond() / RUNS_PER_SECOND));
  }

  /** Has all that leaves from now on put into the host's terms; null for none. */
  void setTranslator(@Nullable Translator next) {
    translator = next;
  }

  void setCapLifted(boolean lifted) {
    capLifted = lifted;
  }

  /** Sends a PDU, or adds it to the open bundle; false if the cap does not allow that now. */
  boolean offer(byte[] data, int at, int length, Access access, long nowNanos) {
    boolean apart = sink.takesRadioApart() && PduClass.isRadio(Pdu.type(data, at));
    if (translator == null) {
      return offerAsItIs(data, at, length, apart, access, nowNanos);
    }
    // The cap is asked first, so that a PDU is translated, and counted as trimmed, only once.
    if (!fitsBundle(length, apart) && !allowsDatagram(access, nowNanos)) {
      closeBundle(nowNanos);
      return false;
    }
    int bytes = translator.translate(data, at, length, nowNanos);
    // Only a PDU that was queued before a reload changed the version can come to nothing here.
    return bytes == 0 || offerAsItIs(translator.written(), 0, bytes, apart, access, nowNanos);
  }

  private boolean offerAsItIs(
      byte[] data, int at, int length, boolean apart, Access access, long nowNanos) {
    if (!fitsBundle(length, apart) && !startDatagram(access, nowNanos)) {
      return false;
    }
    bundleIsApart = apart;
    add(data, at, length, nowNanos);
    return true;
  }

  /** Whether {@link #offer} would take an entity's state of this length. */
  boolean isOpen(int length, Access access, long nowNanos) {
    return fitsBundle(length, false) || allowsDatagram(access, nowNanos);
  }

  private boolean allowsDatagram(Access access, long nowNanos) {
    return capLifted || firstChanceNanos(access) <= nowNanos;
  }

  private boolean fitsBundle(int length, boolean apart) {
    return bundled > 0 && apart == bundleIsApart && bundled + length <= bundleLimit;
  }

  private boolean startDatagram(Access access, long nowNanos) {
    closeBundle(nowNanos);
    if (cap != null && !capLifted) {
      if (firstChanceNanos(access) > nowNanos) {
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

  /** Sends a datagram as one, whatever the cap. */
  void sendAlone(byte[] data, int at, int length, long nowNanos) {
    closeBundle(nowNanos);
    if (translator == null) {
      sendNow(data, at, length, nowNanos);
      return;
    }
    int bytes = translator.translate(data, at, length, nowNanos);
    if (bytes > 0) {
      sendNow(translator.written(), 0, bytes, nowNanos);
    }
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

  /** When to try again: routine traffic waits until it can go in a run, and wakes the host once. */
  long retryAtNanos(Access access) {
    return chanceNanos(access, access == Access.ROUTINE ? routineRun : 1);
  }

  long firstChanceNanos(Access access) {
    return chanceNanos(access, 1);
  }

  private long chanceNanos(Access access, int packets) {
    if (cap == null) {
      return 0;
    }
    return switch (access) {
      case URGENT -> cap.allowsAtNanos(packets);
      // Voice that shares a datagram needs no burst, and so is spared the pause after one.
      case VOICE ->
          cap.allowsAtNanos(
              packets + (bundleLimit > 0 ? burstReserve : eventReserve), packets + eventReserve);
      case ROUTINE -> cap.allowsAtNanos(packets + burstReserve, packets + reserve);
    };
  }
}
