package dev.reckoner.interest;

import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.emitters.Emitters;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.Origin;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Judges the Signal PDUs for one host, each by the last Transmitter PDU of its radio. */
final class RadioFilter {
  /** In a rank, this is more than any range counts for. */
  private static final float TIER_M = 1e7f;

  private static final float MUCH_NEARER = 1f / 3;

  private final EntityTable entities;
  private final Emitters emitters;
  private final Ownship ownship;
  private final OwnRadios own;
  private final FigureValues<HostFigure> counters;
  private final Entity visited;

  /** By slot, the radios whose last Signal passed, and which the hysteresis therefore keeps. */
  private final BitSet audible = new BitSet();

  private RadioSettings settings = RadioSettings.EVERYTHING;
  private double hysteresis;

  RadioFilter(
      EntityTable entities,
      Emitters emitters,
      Origin origin,
      Ownship ownship,
      FigureValues<HostFigure> counters) {
    this.entities = entities;
    this.emitters = emitters;
    this.ownship = ownship;
    this.counters = counters;
    own = new OwnRadios(emitters, origin);
    visited = entities.newView();
  }

  void reconfigure(InterestSettings next) {
    settings = next.radios();
    hysteresis = next.hysteresis();
  }

  private boolean filters() {
    return settings.limitsFrequency() || settings.limitsRange();
  }

  /** Judges a Signal, and counts the reason. */
  boolean wants(byte[] data, int at, int length) {
    if (!filters()) {
      return true;
    }
    Emitter radio = Pdu.isWhole(data, at, length) ? radioOf(data, at) : null;
    Hearing hearing = judge(radio);
    counters.increment(hearing.figure);
    if (radio != null) {
      audible.set(radio.slot(), hearing.passes());
    }
    return hearing.passes();
  }

  private @Nullable Emitter radioOf(byte[] signal, int at) {
    return emitters
        .table()
        .find(
            EntityStatePdu.key(signal, at),
            EmitterKind.TRANSMITTER,
            TransmitterPdu.radioNumber(signal, at));
  }

  private Hearing judge(@Nullable Emitter radio) {
    if (radio == null || TransmitterPdu.state(radio.pdu(), 0) == TransmitterPdu.OFF) {
      return Hearing.UNKNOWN;
    }
    if (TransmitterPdu.hops(radio.pdu(), 0)) {
      return Hearing.HOPPING;
    }
    Hearing hearing = settings.limitsFrequency() ? byFrequency(radio.pdu()) : Hearing.IN_RANGE;
    if (!hearing.passes() || !settings.limitsRange()) {
      return hearing;
    }
    double rangeM = rangeM(radio);
    if (rangeM > settings.rangeM() * (audible.get(radio.slot()) ? 1 + hysteresis : 1)) {
      return Hearing.OUT_OF_RANGE;
    }
    return Double.isNaN(rangeM) && hearing == Hearing.IN_RANGE ? Hearing.NO_RANGE : hearing;
  }

  private Hearing byFrequency(byte[] transmitter) {
    if (settings.followsOwn() && own.hear(transmitter)) {
      return Hearing.TUNED;
    }
    if (isInBand(transmitter)) {
      return Hearing.IN_BAND;
    }
    if (!settings.followsOwn()) {
      return Hearing.OUT_OF_BAND;
    }
    return own.areKnown() ? Hearing.NOT_TUNED : Hearing.NO_OWN_RADIOS;
  }

  /** It is enough that some of the radio's bandwidth lies in a band. */
  private boolean isInBand(byte[] transmitter) {
    long hz = TransmitterPdu.frequencyHz(transmitter, 0);
    double reachHz =
        TransmitterPdu.isIntercom(transmitter, 0)
            ? 0
            : TransmitterPdu.bandwidthHz(transmitter, 0) / 2;
    for (int i = 0; i < settings.bands().size(); i++) {
      RadioSettings.Band band = settings.bands().get(i);
      long outsideHz = Math.max(band.lowHz() - hz, hz - band.highHz());
      if (outsideHz <= 0 || (double) outsideHz < reachHz) {
        return true;
      }
    }
    return false;
  }

  /** From ownship to the antenna, or else to its entity; NaN if unknown. An intercom has none. */
  private double rangeM(Emitter radio) {
    if (!ownship.isKnown() || TransmitterPdu.isIntercom(radio.pdu(), 0)) {
      return Double.NaN;
    }
    if (MotionBounds.isPlace(radio.pdu(), TransmitterPdu.ANTENNA_LOCATION)) {
      return ownship.rangeM(radio.pdu(), TransmitterPdu.ANTENNA_LOCATION);
    }
    return rangeToEntityM(radio.owner());
  }

  private double rangeToEntityM(long key) {
    int slot = entities.slotOf(key);
    return slot == SlotIndex.NONE ? Double.NaN : ownship.rangeM(visited.moveTo(slot));
  }

  /** As {@link Interest#outranks}. */
  static boolean outranks(float rank, float other) {
    return (int) (rank / TIER_M) < (int) (other / TIER_M)
        || (rank < other && rank % TIER_M < MUCH_NEARER * (other % TIER_M));
  }

  /** As {@link Interest#voiceRank}. A radio with no known place comes last among its like. */
  float rank(byte[] data, int at) {
    Emitter radio = radioOf(data, at);
    int tier = radio == null ? 2 : own.hear(radio.pdu()) ? 0 : isInBand(radio.pdu()) ? 1 : 2;
    double rangeM =
        radio == null
            ? rangeToEntityM(EntityStatePdu.key(data, at))
            : TransmitterPdu.isIntercom(radio.pdu(), 0) ? 0 : rangeM(radio);
    float farthestM = 0.99f * TIER_M;
    return tier * TIER_M + (rangeM < farthestM ? (float) rangeM : farthestM);
  }

  /** What becomes of this radio's Signals, in words. */
  String explain(Emitter radio) {
    if (!filters()) {
      return Verdict.DELIVERED.words();
    }
    double rangeM = settings.limitsRange() ? rangeM(radio) : Double.NaN;
    return judge(radio).words
        + (Double.isNaN(rangeM)
            ? ""
            : "; " + Math.round(rangeM) + " m from ownship " + ownship.name());
  }
}
