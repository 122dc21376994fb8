package dev.reckoner.sim.watch.demo;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.interest.RadioSettings;
import dev.reckoner.sim.hostmodel.Calls;
import dev.reckoner.sim.hostmodel.Deliveries;
import dev.reckoner.sim.hostmodel.Dial;
import dev.reckoner.sim.hostmodel.Waits;
import dev.reckoner.sim.traffic.BattleSettings;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The cockpit's radio, which is tuned to the first net. It compares what it hears with the LAN. */
final class CockpitRadio {
  static final int FREQUENCY_MHZ = BattleSettings.frequencyMhz(1);

  private static final long ID = EntityKey.of(1, 9, 1, 1);
  private static final float BANDWIDTH_HZ = 25_000;

  /** The voice of one second. With none there is no delay. */
  record Heard(long packets, @Nullable Double delayMaxMs) {}

  private final Dial dial =
      new Dial(List.of(RadioSettings.Band.ofMhz(FREQUENCY_MHZ, FREQUENCY_MHZ)));
  private final Deliveries deliveries = new Deliveries();

  /** The PDU by which the box learns what it is tuned to. */
  static byte[] transmitter() {
    byte[] pdu =
        TransmitterPdu.create(
            7, ID, 1, TransmitterPdu.ON, FREQUENCY_MHZ * 1_000_000L, BANDWIDTH_HZ);
    Pdu.putTimestamp(pdu, 0, Timestamp.of(System.nanoTime(), false));
    return pdu;
  }

  /** Takes a datagram of one PDU that is about to go to the LAN. */
  synchronized void onLan(DatagramStream sent) {
    byte[] data = sent.data();
    if (PduClass.isRadio(Pdu.type(data, sent.offset()))
        && dial.admits(data, sent.offset(), sent.length())) {
      deliveries.offer(data, sent.offset(), sent.length(), System.nanoTime());
    }
  }

  synchronized void hear(byte[] pdu, int length) {
    deliveries.receive(pdu, 0, length, System.nanoTime());
  }

  /** What it has heard since the last call. */
  synchronized Heard takeHeard() {
    Waits waits = deliveries.waits(PduClass.VOICE);
    Heard heard = new Heard(waits.count(), waits.count() == 0 ? null : waits.maxMs());
    waits.clear();
    return heard;
  }

  synchronized String summary() {
    Calls calls = deliveries.calls();
    return String.format(
        Locale.ROOT,
        "The cockpit's radio heard %,d of %,d voice packets on %d MHz, with %d gaps.",
        calls.packetsHeard(),
        calls.packetsOffered(),
        FREQUENCY_MHZ,
        calls.gaps());
  }
}
