package dev.reckoner.interest;

import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EmitterPdus;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.emitters.EmitterTable;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.metrics.Tenths;
import dev.reckoner.world.EntityTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** What tracks, jams, designates or fires at one host's ownship, or did so a short while ago. */
final class Threats {
  static final int MAX_THREATS = 1024;

  /** Hears when a key starts or stops being a threat. It need not be an entity's. */
  interface Listener {
    void changed(long key, long nowNanos);
  }

  private enum Reason {
    TRACKS("tracking ownship"),
    JAMS("jamming ownship"),
    MAY_TRACK("tracking or jamming too many to list"),
    DESIGNATES("designating ownship"),
    FIRES("firing at ownship"),
    MUNITION("flying at ownship");

    private final String words;

    Reason(String words) {
      this.words = words;
    }
  }

  private static final class Threat {
    long key;
    Reason reason = Reason.TRACKS;
    long seenAtNanos;

    /** It was fired at ownship, and has not detonated. */
    boolean inFlight;
  }

  private final EntityTable entities;
  private final EmitterTable emitters;
  private final Ownship ownship;
  private final FigureValues<HostFigure> counters;
  private final Listener listener;
  private final Long2ObjectHashMap<Threat> byKey = new Long2ObjectHashMap<>();

  /** The first {@code byKey.size()} are in use, and the rest are spare. */
  private final List<Threat> threats = new ArrayList<>();

  private InterestSettings settings = InterestSettings.EVERYTHING;
  private long ownshipSeen = -1;

  Threats(
      EntityTable entities,
      EmitterTable emitters,
      Ownship ownship,
      FigureValues<HostFigure> counters,
      Listener listener) {
    this.entities = entities;
    this.emitters = emitters;
    this.ownship = ownship;
    this.counters = counters;
    this.listener = listener;
  }

  /** The caller judges every entity afresh, so the listener does not hear of those dropped. */
  void reconfigure(InterestSettings next) {
    if (!next.threatsPass() || next.ownshipId() != settings.ownshipId()) {
      byKey.clear();
    }
    settings = next;
    ownshipSeen = -1;
  }

  int size() {
    return byKey.size();
  }

  boolean has(long key) {
    return !byKey.isEmpty() && byKey.containsKey(key);
  }

  /** Looks at a PDU of any type before it is judged, so that its sender is in view in time. */
  void notice(byte[] data, int at, int length, long nowNanos) {
    if (!settings.threatsPass()) {
      return;
    }
    int type = Pdu.type(data, at);
    if (type == Pdu.EMISSION || type == Pdu.DESIGNATOR) {
      if (EmitterPdus.isReadable(data, at, length)) {
        noticeAim(data, at, nowNanos);
      }
    } else if ((type == Pdu.FIRE || type == Pdu.DETONATION)
        && (Pdu.isWhole(data, at, length) || Pdu.isMislabelled(data, at, length))) {
      noticeShot(data, at, type == Pdu.FIRE, nowNanos);
    }
  }

  private void noticeAim(byte[] data, int at, long nowNanos) {
    Reason reason = aim(data, at);
    if (reason != null) {
      see(EntityStatePdu.key(data, at), reason, nowNanos);
    }
  }

  private void noticeShot(byte[] data, int at, boolean isFire, long nowNanos) {
    long munitionKey = Pdu.entityKey(data, at, WarfarePdu.MUNITION);
    boolean atOwnship = ownship.is(Pdu.entityKey(data, at, WarfarePdu.TARGET));
    if (atOwnship) {
      see(Pdu.entityKey(data, at, WarfarePdu.FIRER), Reason.FIRES, nowNanos);
      see(munitionKey, Reason.MUNITION, nowNanos);
    }
    Threat munition = byKey.get(munitionKey);
    if (munition != null) {
      munition.inFlight = isFire && atOwnship;
    }
  }

  /** How the emitter of this readable PDU threatens ownship, or null. */
  private @Nullable Reason aim(byte[] data, int at) {
    return switch (Pdu.type(data, at)) {
      case Pdu.EMISSION -> aimOfBeams(data, at);
      case Pdu.DESIGNATOR ->
          !DesignatorPdu.isOff(data, at)
                  && ownship.is(Pdu.entityKey(data, at, DesignatorPdu.TARGET))
              ? Reason.DESIGNATES
              : null;
      default -> null;
    };
  }

  private @Nullable Reason aimOfBeams(byte[] data, int at) {
    Reason reason = null;
    int next = at + EmissionPdu.BYTES;
    for (int systems = EmissionPdu.systemCount(data, at); systems > 0; systems--) {
      int beams = EmissionPdu.beamCount(data, next);
      for (next += EmissionPdu.SYSTEM_BYTES; beams > 0; beams--) {
        if (!EmissionPdu.isDeactivated(data, at, next)) {
          if (listsOwnship(data, at, next)) {
            return data[next + EmissionPdu.BEAM_FUNCTION] == EmissionPdu.JAMMING
                ? Reason.JAMS
                : Reason.TRACKS;
          }
          if (data[next + EmissionPdu.BEAM_HIGH_DENSITY] == 1
              && ownship.isIn(Pdu.exercise(data, at))) {
            reason = Reason.MAY_TRACK;
          }
        }
        next = EmissionPdu.afterBeam(data, next);
      }
    }
    return reason;
  }

  private boolean listsOwnship(byte[] data, int at, int beam) {
    for (int i = 0; i < EmissionPdu.targetCount(data, beam); i++) {
      if (ownship.is(EmissionPdu.target(data, at, beam, i))) {
        return true;
      }
    }
    return false;
  }

  private void see(long key, Reason reason, long nowNanos) {
    Threat threat = byKey.get(key);
    boolean isNew = threat == null;
    if (threat == null) {
      if (!EntityKey.namesOne(key) || ownship.is(key)) {
        return;
      }
      // Half the places are kept for what surely aims at ownship.
      if (size() >= (reason == Reason.MAY_TRACK ? MAX_THREATS / 2 : MAX_THREATS)) {
        counters.increment(HostFigure.THREATS_REFUSED);
        return;
      }
      threat = add(key);
    }
    threat.reason = reason;
    threat.seenAtNanos = nowNanos;
    if (isNew) {
      listener.changed(key, nowNanos);
    }
  }

  private Threat add(long key) {
    if (size() == threats.size()) {
      threats.add(new Threat());
    }
    Threat threat = threats.get(size());
    threat.key = key;
    threat.inFlight = false;
    byKey.put(key, threat);
    return threat;
  }

  /** An ID that comes back is another entity. */
  void forget(long key) {
    if (has(key)) {
      removeAt(threats.indexOf(byKey.get(key)));
    }
  }

  private void removeAt(int index) {
    byKey.remove(threats.get(index).key);
    Collections.swap(threats, index, size());
  }

  /** Finds what was aiming at an ownship before that was known, and drops what has stopped. */
  void review(long nowNanos) {
    if (settings.threatsPass() && ownshipSeen != ownship.changes()) {
      ownshipSeen = ownship.changes();
      for (int slot = 0; slot < emitters.slotLimit(); slot++) {
        Emitter emitter = emitters.at(slot);
        if (emitter != null) {
          noticeAim(emitter.pdu(), 0, nowNanos);
        }
      }
    }
    for (int i = size() - 1; i >= 0; i--) {
      Threat threat = threats.get(i);
      if (threat.inFlight && entities.slotOf(threat.key) != SlotIndex.NONE) {
        see(threat.key, Reason.MUNITION, nowNanos);
      }
      for (Emitter emitter = emitters.firstOf(threat.key);
          emitter != null;
          emitter = emitter.next()) {
        noticeAim(emitter.pdu(), 0, nowNanos);
      }
      if (nowNanos - threat.seenAtNanos > settings.threatHoldNanos()) {
        removeAt(i);
        listener.changed(threat.key, nowNanos);
      }
    }
  }

  /** Why this key is a threat, or an empty string. */
  String explain(long key, long nowNanos) {
    Threat threat = byKey.get(key);
    return threat == null
        ? ""
        : "a threat, " + threat.reason.words + " " + Tenths.ago(nowNanos - threat.seenAtNanos);
  }
}
