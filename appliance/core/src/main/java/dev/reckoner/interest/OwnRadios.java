package dev.reckoner.interest;

import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.emitters.Emitters;
import dev.reckoner.world.Origin;
import java.util.ArrayList;
import java.util.List;

/** What one host's radios are tuned to, going by the Transmitter PDUs that it sends. */
final class OwnRadios {
  /** Each Signal is compared with each of them, so a host with more counts as unknown. */
  static final int MAX_RADIOS = 256;

  /** Radios that state no bandwidth still hear each other across a rounding error. */
  private static final long MARGIN_HZ = 500;

  private final Emitters emitters;
  private final Origin origin;
  private final List<Emitter> radios = new ArrayList<>();
  private long changesSeen = -1;

  OwnRadios(Emitters emitters, Origin origin) {
    this.emitters = emitters;
    this.origin = origin;
  }

  /** A radio that is off counts as known. */
  boolean areKnown() {
    if (changesSeen != emitters.hostRadioChanges()) {
      changesSeen = emitters.hostRadioChanges();
      radios.clear();
      for (int slot = 0; slot < emitters.table().slotLimit(); slot++) {
        Emitter emitter = emitters.table().at(slot);
        if (emitter != null
            && emitter.kind() == EmitterKind.TRANSMITTER
            && emitter.originId() == origin.id()) {
          radios.add(emitter);
        }
      }
    }
    return !radios.isEmpty() && radios.size() <= MAX_RADIOS;
  }

  /** Whether one of them is on and tuned to the radio of this Transmitter PDU. */
  boolean hear(byte[] transmitter) {
    for (int i = areKnown() ? radios.size() - 1 : -1; i >= 0; i--) {
      byte[] own = radios.get(i).pdu();
      if (TransmitterPdu.state(own, 0) != TransmitterPdu.OFF && matches(own, transmitter)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Neighbouring channels touch but do not overlap. Modulation and crypto are the host's to judge.
   */
  private static boolean matches(byte[] one, byte[] other) {
    long apartHz =
        Math.abs(TransmitterPdu.frequencyHz(one, 0) - TransmitterPdu.frequencyHz(other, 0));
    if (TransmitterPdu.isIntercom(one, 0) || TransmitterPdu.isIntercom(other, 0)) {
      return apartHz == 0;
    }
    double reachHz =
        ((double) TransmitterPdu.bandwidthHz(one, 0) + TransmitterPdu.bandwidthHz(other, 0)) / 2;
    return apartHz <= MARGIN_HZ || (double) apartHz < reachHz;
  }
}
