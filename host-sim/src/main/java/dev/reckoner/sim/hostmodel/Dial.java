package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.sim.model.Range;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out which voice is in a host's bands from the Transmitter PDUs, apart from the box. */
public final class Dial {
  private final List<Range> bandsMhz;
  private final Set<RadioId> outOfBand = new HashSet<>();

  /** With no bands, all voice is wanted. */
  public Dial(List<Range> bandsMhz) {
    this.bandsMhz = bandsMhz;
  }

  /**
   * Takes each sound PDU on the LAN. False only for voice from a radio that is known to be
   * elsewhere.
   */
  public boolean admits(byte[] data, int at, int length) {
    if (bandsMhz.isEmpty()) {
      return true;
    }
    if (Pdu.type(data, at) == Pdu.TRANSMITTER && length >= TransmitterPdu.BYTES) {
      if (TransmitterPdu.hops(data, at) || isInBand(data, at)) {
        outOfBand.remove(RadioId.of(data, at));
      } else {
        outOfBand.add(RadioId.of(data, at));
      }
    }
    return !SignalPdu.isVoice(data, at, length) || !outOfBand.contains(RadioId.of(data, at));
  }

  private boolean isInBand(byte[] data, int at) {
    double centreMhz = TransmitterPdu.frequencyHz(data, at) / 1e6;
    double halfMhz = TransmitterPdu.bandwidthHz(data, at) / 2e6;
    return bandsMhz.stream()
        .anyMatch(
            band -> centreMhz + halfMhz >= band.least() && centreMhz - halfMhz <= band.most());
  }
}
