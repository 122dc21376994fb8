package dev.reckoner.sim.faults;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.sim.faults.Mail.Kind;
import dev.reckoner.sim.faults.Mail.Letter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Holds a DIS feed to the promises of docs/dis-feed.md. It knows only the settings, what was
 * offered, what came and the figures, and models the load as a fluid.
 */
final class Promises {
  private static final long MS = Nanos.MILLISECOND;
  private static final List<Kind> NEVER_LATE_UNSEEN =
      List.of(Kind.EVENT, Kind.EMISSION, Kind.DATA_FOR_HOST, Kind.DATA, Kind.DATA_FOR_OTHERS);

  /** What has been offered and heard of one radio. */
  private static final class Radio {
    final Map<Long, Integer> transmitterOrder = new HashMap<>();
    final Map<Long, Integer> transmitterBeforeSignal = new HashMap<>();
    final List<Long> signalsOfferedNanos = new ArrayList<>();

    /** By serial. The network duplicates, and the copy that comes may be the later one. */
    final Map<Long, Long> lastCopyNanos = new HashMap<>();

    int lastOffered;
    int lastHeard;
    long signalHeardNanos = -Nanos.NEVER;
  }

  private final Mail mail;
  private final Map<Long, Radio> radios = new HashMap<>();
  private final ArrayDeque<Long> packetsNanos = new ArrayDeque<>();
  private final ArrayDeque<Long> pressedNanos = new ArrayDeque<>();
  private final ArrayDeque<Long> eventsNanos = new ArrayDeque<>();
  private DisHostSettings settings;
  private long frameNanos;
  private long excusedUntilNanos;
  private int entities;
  private boolean queueOverflowed;
  private boolean hasHadVoice;

  // Events and voice, drained at the rate that the heartbeats leave.
  private double fluid;
  private long fluidAtNanos;
  private long crowdedAtNanos = -Nanos.NEVER;
  private long eventHeldUpAtNanos = -Nanos.NEVER;
  private long tooManyAtNanos = -Nanos.NEVER;
  private long lastWaitedLongNanos = -Nanos.NEVER;
  private long salvoAtNanos = -Nanos.NEVER;
  private long voiceDropped;
  private int calmSignals;
  private int lateCalmSignals;
  private int lateHeartbeats;

  Promises(Mail mail, DisHostSettings settings, double rateHz) {
    this.mail = mail;
    this.settings = settings;
    frameNanos = Nanos.ofSeconds(1 / rateHz);
  }

  void reconfigure(DisHostSettings next, double rateHz, long nowNanos) {
    settings = next;
    frameNanos = Nanos.ofSeconds(1 / rateHz);
    excuse(nowNanos);
  }

  /** After a reload or pass-through, what went before still counts against the cap. */
  void excuse(long nowNanos) {
    excusedUntilNanos = nowNanos + 1100 * MS;
    crowdedAtNanos = eventHeldUpAtNanos = tooManyAtNanos = excusedUntilNanos;
  }

  private int cap() {
    return settings.isCapped() ? settings.maxPacketsPerSecond() : Integer.MAX_VALUE;
  }

  private Radio radio(byte[] pdu) {
    return radios.computeIfAbsent(EntityStatePdu.key(pdu, 0), unused -> new Radio());
  }

  private static long serial(byte[] pdu) {
    return Bytes.i64(pdu, Wire.SERIAL);
  }

  void transmitterOffered(byte[] pdu) {
    Radio radio = radio(pdu);
    radio.transmitterOrder.putIfAbsent(serial(pdu), radio.transmitterOrder.size() + 1);
    radio.lastOffered = radio.transmitterOrder.size();
  }

  void transmitterHeard(byte[] pdu) {
    Radio radio = radio(pdu);
    radio.lastHeard =
        Math.max(radio.lastHeard, radio.transmitterOrder.getOrDefault(serial(pdu), 0));
  }

  void offered(byte[] pdu, Kind kind, long nowNanos) {
    if (kind != Kind.EVENT && kind != Kind.VOICE) {
      return;
    }
    if (kind == Kind.VOICE) {
      if (!hasHadVoice && settings.burst() >= cap() / 10) {
        // Until there is voice, anything may take so large a burst, and a pause pays for that.
        crowdedAtNanos = eventHeldUpAtNanos = nowNanos + Nanos.SECOND;
      }
      hasHadVoice = true;
      radio(pdu).transmitterBeforeSignal.putIfAbsent(serial(pdu), radio(pdu).lastOffered);
      radio(pdu).signalsOfferedNanos.add(nowNanos);
      radio(pdu).lastCopyNanos.put(serial(pdu), nowNanos);
    }
    if (kind == Kind.EVENT) {
      eventsNanos.add(nowNanos);
      forget(eventsNanos, nowNanos - 500 * MS);
      // So many turns, and then its own, are as long as voice may wait, even if no event has to.
      salvoAtNanos = eventsNanos.size() + 1 >= 0.15 * cap() ? nowNanos : salvoAtNanos;
    }
    pressedNanos.add(nowNanos);
    double perSecond =
        Math.max(1, 0.8 * cap() - entities / Nanos.toSeconds(settings.heartbeatNanos()));
    fluid = Math.max(0, fluid - perSecond * Nanos.toSeconds(nowNanos - fluidAtNanos));
    fluidAtNanos = nowNanos;
    long talking =
        radios.values().stream()
            .filter(radio -> talked(radio, nowNanos - 400 * MS, nowNanos + 1))
            .count();
    if (++fluid / perSecond > 0.015 || talking * Chatter.SIGNALS_PER_SECOND > perSecond) {
      crowdedAtNanos = Math.max(crowdedAtNanos, nowNanos + Nanos.ofSeconds(fluid / perSecond));
    }
  }

  /** Whether a Signal was offered strictly between the two times. */
  private static boolean talked(Radio radio, long afterNanos, long beforeNanos) {
    for (int i = radio.signalsOfferedNanos.size() - 1;
        i >= 0 && radio.signalsOfferedNanos.get(i) > afterNanos;
        i--) {
      if (radio.signalsOfferedNanos.get(i) < beforeNanos) {
        return true;
      }
    }
    return false;
  }

  /** Whether events, voice and heartbeats have easily fitted the cap for some time. */
  private boolean isCalm(long nowNanos) {
    return nowNanos - crowdedAtNanos > 5 * Nanos.SECOND;
  }

  void packetHeard(long nowNanos) {
    packetsNanos.add(nowNanos);
  }

  void heard(Letter letter, long nowNanos) {
    Kind kind = letter.stream.kind();
    if (kind == Kind.EVENT && nowNanos > letter.arrivedNanos) {
      eventHeldUpAtNanos = Math.max(eventHeldUpAtNanos, nowNanos);
    }
    if (kind != Kind.EVENT && kind != Kind.EMISSION) {
      checkNoneAwaited(Kind.EVENT, kind, nowNanos);
    }
    if (kind == Kind.DATA || kind == Kind.DATA_FOR_OTHERS) {
      checkNoneAwaited(Kind.DATA_FOR_HOST, kind, nowNanos);
    }
    if (kind == Kind.DATA_FOR_OTHERS) {
      checkNoneAwaited(Kind.DATA, kind, nowNanos);
      checkNoneAwaited(Kind.EMISSION, kind, nowNanos);
    }
    if (kind == Kind.VOICE) {
      checkVoice(letter, nowNanos);
    }
  }

  private void checkNoneAwaited(Kind first, Kind heard, long nowNanos) {
    assertTrue(
        !settings.isCapped() || queueOverflowed || mail.awaitedSinceNanos(first) >= nowNanos,
        () -> first + " waits behind " + heard);
  }

  private void checkVoice(Letter signal, long nowNanos) {
    Radio radio = radio(signal.pdu);
    long delayNanos =
        nowNanos - radio.lastCopyNanos.getOrDefault(serial(signal.pdu), signal.arrivedNanos);
    assertTrue(delayNanos <= 150 * MS || nowNanos < excusedUntilNanos, "voice is over 150 ms late");
    assertTrue(
        radio.lastHeard >= radio.transmitterBeforeSignal.getOrDefault(serial(signal.pdu), 0),
        "a Signal has overtaken its Transmitter");
    if (isCalm(nowNanos)) {
      calmSignals++;
      lateCalmSignals += delayNanos > 20 * MS ? 1 : 0;
    }
    // With no salvo to make one, a hole in a transmission is the scattered loss that must not be.
    boolean hole =
        signal.arrivedNanos - radio.signalHeardNanos < 250 * MS
            && talked(radio, radio.signalHeardNanos, signal.arrivedNanos);
    assertTrue(
        !hole
            || nowNanos - salvoAtNanos < Nanos.SECOND
            || nowNanos - eventHeldUpAtNanos < 5 * Nanos.SECOND
            || !isEven(radio),
        "a transmission has a hole");
    radio.signalHeardNanos = signal.arrivedNanos;
  }

  /**
   * A network that stalls and then delivers a heap of Signals makes the box drop some for their
   * age.
   */
  private boolean isEven(Radio radio) {
    List<Long> times = radio.signalsOfferedNanos;
    return IntStream.range(Math.max(1, times.size() - Chatter.SIGNALS_PER_SECOND), times.size())
        .allMatch(i -> times.get(i) - times.get(i - 1) > Simulator.TICK_NANOS / 2);
  }

  /** How late a heartbeat may be just now. */
  long heartbeatGraceNanos(long nowNanos) {
    boolean burst =
        !pressedNanos.isEmpty()
            || nowNanos - Math.max(crowdedAtNanos, tooManyAtNanos) < 10 * Nanos.SECOND;
    return burst && settings.isCapped() ? Nanos.SECOND : 0;
  }

  void heartbeatWasLate() {
    lateHeartbeats++;
  }

  /** {@code carried} is a number of entities that surely fit the cap by themselves. */
  void watch(FigureValues<HostFigure> figures, int entitiesNow, int carried, long nowNanos) {
    entities = entitiesNow;
    queueOverflowed =
        figures.get(HostFigure.DROPPED_EVENTS) + figures.get(HostFigure.DROPPED_OTHER) > 0;
    forget(packetsNanos, nowNanos - 1010 * MS);
    forget(pressedNanos, nowNanos - 5 * Nanos.SECOND);
    if (figures.get(HostFigure.ENTITIES) + figures.get(HostFigure.ENTITIES_SHED) > carried) {
      tooManyAtNanos = Math.max(tooManyAtNanos, nowNanos);
    }
    if (nowNanos - mail.awaitedSinceNanos(Kind.EVENT) > 0) {
      eventHeldUpAtNanos = Math.max(eventHeldUpAtNanos, nowNanos);
    }
    assertTrue(
        figures.get(HostFigure.HEARTBEATS_LATE) >= lateHeartbeats,
        "a late heartbeat was not counted");
    assertTrue(
        figures.get(HostFigure.VOICE_DROPPED) == voiceDropped || !isCalm(nowNanos),
        "voice that fits was dropped");
    voiceDropped = figures.get(HostFigure.VOICE_DROPPED);
    if (figures.get(HostFigure.ENTITIES_SHED) > 0 && nowNanos - tooManyAtNanos > Nanos.SECOND) {
      checkOverloadLasts(nowNanos);
    }
    if (!queueOverflowed) {
      NEVER_LATE_UNSEEN.forEach(kind -> checkWait(kind, figures, nowNanos));
    }
  }

  private static void forget(ArrayDeque<Long> times, long beforeNanos) {
    while (!times.isEmpty() && times.element() < beforeNanos) {
      times.remove();
    }
  }

  /** Entities that fit by themselves are shed only by a load that has lasted and not long ended. */
  private void checkOverloadLasts(long nowNanos) {
    long beganNanos =
        Math.min(
            mail.awaitedSinceNanos(Kind.EVENT),
            pressedNanos.isEmpty() ? nowNanos : pressedNanos.getFirst());
    long lastNanos =
        Math.max(eventHeldUpAtNanos, pressedNanos.isEmpty() ? 0 : pressedNanos.getLast());
    assertTrue(nowNanos - lastNanos < 1600 * MS, "entities are still shed after the overload");
    assertTrue(
        nowNanos - beganNanos > 2500 * MS || nowNanos - lastWaitedLongNanos < 1600 * MS,
        "a burst has shed entities");
  }

  private void checkWait(Kind kind, FigureValues<HostFigure> figures, long nowNanos) {
    long waitedNanos = nowNanos - mail.awaitedSinceNanos(kind);
    if (waitedNanos <= 0) {
      return;
    }
    lastWaitedLongNanos =
        kind == Kind.EVENT && waitedNanos > 2 * Nanos.SECOND ? nowNanos : lastWaitedLongNanos;
    assertTrue(
        figures.get(HostFigure.LONGEST_WAIT_MS) >= waitedNanos / MS,
        () -> kind + " waits longer than the figure behind the alarm");
    assertTrue(
        waitedNanos <= (kind == Kind.EVENT ? 2 * MS : frameNanos + 20 * MS)
            || nowNanos < excusedUntilNanos
            || isCapSpent(kind, nowNanos),
        () -> kind + " has waited " + waitedNanos / MS + " ms while the cap has room");
  }

  /**
   * Whether the second is full, or the host had a packet too lately for the next to have been
   * earned.
   */
  private boolean isCapSpent(Kind kind, long nowNanos) {
    long earnedNanos = (kind == Kind.EVENT ? 1 : settings.burst()) * 1010L * MS / cap();
    return settings.isCapped()
        && !packetsNanos.isEmpty()
        && (packetsNanos.size() >= (kind == Kind.EVENT ? 1 : 0.92) * cap() - 1
            || nowNanos - packetsNanos.getLast() <= earnedNanos);
  }

  /** Call at the end of a chapter. */
  void checkVoiceWasOnTime() {
    assertTrue(
        lateCalmSignals <= Math.ceil(0.01 * calmSignals),
        () -> lateCalmSignals + " of " + calmSignals + " Signals that fitted were over 20 ms late");
  }
}
