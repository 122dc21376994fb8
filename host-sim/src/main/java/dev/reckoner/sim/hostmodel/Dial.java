package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.interest.RadioSettings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out which voice is in a host's bands from the Transmitter PDUs, apart from the box. */
public final class Dial {
  private final List<RadioSettings.Band> bands;
  private final Set<RadioId> outOfBand = new HashSet<>();

  /** With no bands, all voice is wanted. */
  public Dial(List<RadioSettings.Band> bands) {
    this.bands = bands;
  }

  /**
   * Takes each sound PDU on the LAN. False only for voice from a radio that is known to be
   * elsewhere.
   */
  public boolean admits(byte[] data, int at, int length) {
    if (bands.isEmpty()) {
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
    double centreHz = (double) TransmitterPdu.frequencyHz(data, at);
    double halfHz =
        TransmitterPdu.isIntercom(data, at) ? 0 : TransmitterPdu.bandwidthHz(data, at) / 2;
    return bands.stream()
        .anyMatch(
            band ->
                (centreHz >= (double) band.lowHz() && centreHz <= (double) band.highHz())
                    || (centreHz + halfHz > (double) band.lowHz()
                        && centreHz - halfHz < (double) band.highHz()));
  }
}
