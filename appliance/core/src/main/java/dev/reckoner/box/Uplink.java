package dev.reckoner.box;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntHashSet;
import org.agrona.collections.Long2LongCounterMap;
import org.jspecify.annotations.Nullable;

/**
 * Puts the hosts' own datagrams on the LAN, once each, even where two boxes hear the same host.
 *
 * <p>Boxes exchange no messages; they listen before they speak. The first datagram from a new
 * address waits for the box's turn, which follows from the box's own address. If the same bytes
 * come from the LAN meanwhile, another box speaks for that host, and its later datagrams wait
 * likewise. If not, this box does, and they go at once. So when the other box stops, nothing is
 * lost.
 */
final class Uplink {
  private static final long TURN_NANOS = 25 * Nanos.MILLISECOND;

  /**
   * The wait for a box that is known to speak for a host. It outlasts any turn, in case that box
   * has restarted.
   */
  private static final long YIELD_NANOS = (2 * HostNetwork.TURNS + 2) * TURN_NANOS;

  /** The wait that tells whether what repeats a host's datagrams is another box. */
  private static final long TRIAL_NANOS = 4 * TURN_NANOS;

  /** The LAN's port may be read before the host's, so that the copy is seen before the original. */
  private static final long OVERTAKEN_NANOS = 50 * Nanos.MILLISECOND;

  /** A little over the longest heartbeat, so that a word about a parked host does not flicker. */
  private static final long REMEMBERED_NANOS = 70 * Nanos.SECOND;

  private static final int MAX_ADDRESSES = 256;
  private static final int MAX_WAITING_BYTES = 1 << 20;

  /** Takes a host's datagram into the box, and says whether any of it was good. */
  interface Inlet {
    boolean take(HostFeed host, byte[] data, int at, int length, long source, long nowNanos);
  }

  /** One address on a host network. */
  private static final class Talker {
    final ArrayDeque<Waiting> waiting = new ArrayDeque<>();
    long waitNanos;

    /** The LAN address that has repeated this talker's datagrams, and may or may not be a box. */
    int suspect;
  }

  /** A datagram that waits. A stranger's has not been taken in yet, and so has its host here. */
  private static final class Waiting {
    final byte[] bytes;
    final long hash;
    final long source;
    final long dueNanos;
    final @Nullable HostFeed untakenFor;

    Waiting(byte[] bytes, long hash, long source, long dueNanos, @Nullable HostFeed untakenFor) {
      this.bytes = bytes;
      this.hash = hash;
      this.source = source;
      this.dueNanos = dueNanos;
      this.untakenFor = untakenFor;
    }
  }

  private final DatagramSink lan;
  private final FigureValues<CoreFigure> counters;
  private final Inlet inlet;
  private final Int2ObjectHashMap<HostNetwork> networks = new Int2ObjectHashMap<>();
  private final Int2ObjectHashMap<Talker> talkersByAddress = new Int2ObjectHashMap<>();
  private final List<Talker> talkers = new ArrayList<>();
  private final Long2LongCounterMap waitingByHash = new Long2LongCounterMap(0);
  private final RecentDatagrams recent = new RecentDatagrams();

  /**
   * LAN addresses that repeat what the box sends, as a relay does, and have proved to be no box.
   */
  private final IntHashSet repeaters = new IntHashSet();

  private int lanAddress;
  private int waitingBytes;
  private long otherBox;
  private String otherBoxShowedBy = "";
  private long otherBoxUntilNanos;
  private long refusedUntilNanos;

  Uplink(DatagramSink lan, FigureValues<CoreFigure> counters, Inlet inlet) {
    this.lan = lan;
    this.counters = counters;
    this.inlet = inlet;
  }

  void setNetwork(HostFeed host, @Nullable HostNetwork network) {
    if (network == null) {
      networks.remove(host.origin().id());
    } else {
      networks.put(host.origin().id(), network);
    }
  }

  void setLanAddress(int address) {
    lanAddress = address;
  }

  /** Takes a datagram from a host's port or connection. */
  void fromHost(HostFeed host, byte[] data, int at, int length, long source, long nowNanos) {
    HostNetwork network = length < Pdu.HEADER_BYTES ? null : networks.get(host.origin().id());
    if (network == null) {
      takeAndSend(host, data, at, length, source, nowNanos);
      return;
    }
    if (network.isFeed(source)) {
      counters.increment(CoreFigure.DATAGRAMS_FROM_OTHER_BOX);
      noteOtherBox(source, " broadcasts its feed on this box's host network", nowNanos);
      return;
    }
    long hash = Bytes.hash(data, at, length);
    long firstSource = recent.sourceOf(hash, nowNanos - OVERTAKEN_NANOS);
    Talker talker = talker(source, network);
    if (firstSource != Endpoint.UNKNOWN) {
      counters.increment(CoreFigure.DATAGRAMS_FROM_OTHER_BOX);
      yieldTo(firstSource, talker, nowNanos);
      return;
    }
    if (talker != null && waitingBytes + length > MAX_WAITING_BYTES) {
      speakFor(talker, nowNanos);
    }
    if (talker == null || talker.waitNanos == 0) {
      takeAndSend(host, data, at, length, source, nowNanos);
      return;
    }
    // If a stranger is another box's host, its PDUs belong with the LAN's, and will come from
    // there.
    boolean stranger = network.isStranger(source);
    if (stranger || inlet.take(host, data, at, length, source, nowNanos)) {
      byte[] bytes = Arrays.copyOfRange(data, at, at + length);
      talker.waiting.add(
          new Waiting(bytes, hash, source, nowNanos + talker.waitNanos, stranger ? host : null));
      waitingByHash.incrementAndGet(hash);
      waitingBytes += length;
    }
  }

  /** Null past the limit, and then nothing waits. */
  private @Nullable Talker talker(long source, HostNetwork network) {
    Talker talker = talkersByAddress.get(Endpoint.address(source));
    if (talker == null && talkers.size() < MAX_ADDRESSES) {
      talker = new Talker();
      // The box that feeds a host has its turn before any to which that host is a stranger.
      talker.waitNanos =
          TURN_NANOS * (1 + network.turn() + (network.isStranger(source) ? HostNetwork.TURNS : 0));
      talkersByAddress.put(Endpoint.address(source), talker);
      talkers.add(talker);
    }
    return talker;
  }

  /** Whether any host's network could have another box on it. */
  boolean listensToLan() {
    return !networks.isEmpty();
  }

  /** Takes note of a datagram from the LAN. An echo is one that the box has had from a host. */
  void fromLan(byte[] data, int at, int length, long source, boolean isEcho, long nowNanos) {
    if (!listensToLan() || length < Pdu.HEADER_BYTES) {
      return;
    }
    long hash = Bytes.hash(data, at, length);
    if (waitingBytes > 0 && waitingByHash.get(hash) > 0) {
      leaveToOtherBox(hash, source, nowNanos);
    } else if (isEcho) {
      suspect(Endpoint.address(source));
    } else {
      recent.add(hash, source, nowNanos);
    }
  }

  private void leaveToOtherBox(long hash, long source, long nowNanos) {
    for (Talker talker : talkers) {
      for (Waiting waiting : talker.waiting) {
        if (waiting.hash == hash) {
          talker.waiting.remove(waiting);
          forget(waiting);
          counters.increment(CoreFigure.DATAGRAMS_LEFT_TO_OTHER_BOX);
          yieldTo(source, talker, nowNanos);
          return;
        }
      }
    }
  }

  private void yieldTo(long source, @Nullable Talker talker, long nowNanos) {
    noteOtherBox(source, " puts on the LAN what this box hears on its host network", nowNanos);
    if (talker != null) {
      talker.waitNanos = YIELD_NANOS;
      talker.suspect = 0;
    }
  }

  /**
   * Two boxes with the same turn, or that started at different times, both speak for a host. Each
   * then hears the other's copy, and the one with the higher address tries keeping quiet.
   */
  private void suspect(int address) {
    if (Integer.compareUnsigned(address, lanAddress) >= 0 || repeaters.contains(address)) {
      return;
    }
    for (int i = 0; i < talkers.size(); i++) {
      Talker talker = talkers.get(i);
      if (talker.waitNanos == 0) {
        talker.waitNanos = TRIAL_NANOS;
        talker.suspect = address;
      }
    }
  }

  /** Sends what has waited long enough, and returns when more will have. */
  long advance(long nowNanos) {
    long dueNanos = Nanos.NEVER;
    for (int i = 0; waitingBytes > 0 && i < talkers.size(); i++) {
      Waiting first = talkers.get(i).waiting.peek();
      if (first != null && first.dueNanos <= nowNanos) {
        speakFor(talkers.get(i), nowNanos);
      } else if (first != null) {
        dueNanos = Math.min(dueNanos, first.dueNanos);
      }
    }
    return dueNanos;
  }

  private void speakFor(Talker talker, long nowNanos) {
    if (talker.suspect != 0 && repeaters.size() < MAX_ADDRESSES) {
      repeaters.add(talker.suspect);
    }
    talker.waitNanos = 0;
    talker.suspect = 0;
    for (Waiting waiting; (waiting = talker.waiting.poll()) != null; ) {
      forget(waiting);
      if (waiting.untakenFor == null) {
        send(waiting.bytes, 0, waiting.bytes.length, nowNanos);
      } else {
        takeAndSend(
            waiting.untakenFor, waiting.bytes, 0, waiting.bytes.length, waiting.source, nowNanos);
      }
    }
  }

  private void forget(Waiting waiting) {
    waitingByHash.decrementAndGet(waiting.hash);
    waitingBytes -= waiting.bytes.length;
  }

  private void takeAndSend(
      HostFeed host, byte[] data, int at, int length, long source, long nowNanos) {
    if (inlet.take(host, data, at, length, source, nowNanos)) {
      send(data, at, length, nowNanos);
    }
  }

  private void send(byte[] data, int at, int length, long nowNanos) {
    if (lan.send(data, at, length, nowNanos)) {
      counters.increment(CoreFigure.DATAGRAMS_TO_LAN);
    } else {
      counters.increment(CoreFigure.DATAGRAMS_NOT_TO_LAN);
      refusedUntilNanos = nowNanos + REMEMBERED_NANOS;
    }
    lan.flush(nowNanos);
  }

  private void noteOtherBox(long source, String showedBy, long nowNanos) {
    otherBox = source;
    otherBoxShowedBy = showedBy;
    otherBoxUntilNanos = nowNanos + REMEMBERED_NANOS;
  }

  /** Names another box that has lately shown on a host network; empty if none has. */
  String otherBox(long nowNanos) {
    return nowNanos < otherBoxUntilNanos ? Endpoint.format(otherBox) + otherBoxShowedBy : "";
  }

  /**
   * Why the hosts' datagrams have lately not reached the LAN; empty if they have, or there are
   * none.
   */
  String sendProblem(long nowNanos) {
    long failures = lan.takeLateFailures();
    if (failures > 0) {
      counters.add(CoreFigure.DATAGRAMS_NOT_TO_LAN, failures);
      refusedUntilNanos = nowNanos + REMEMBERED_NANOS;
    }
    return nowNanos < refusedUntilNanos ? lan.problem(nowNanos) : "";
  }
}
