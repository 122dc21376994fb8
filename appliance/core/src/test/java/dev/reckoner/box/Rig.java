package dev.reckoner.box;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.disfeed.DisFeed;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSink;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.testing.State;
import dev.reckoner.world.TypeRates;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A box in virtual time, with a frame host named "frames" and perhaps a DIS host named "dis". Tests
 * reach the box only through this class. Each test class that uses it is extended with {@link
 * Audit}.
 */
final class Rig {
  static final long SOURCE = Endpoint.of(0x0A00_0001, 3000);

  /** A datagram that left the box. */
  static final class Sent {
    final double atS;
    final byte[] bytes;

    Sent(long nanos, byte[] bytes) {
      atS = Nanos.toSeconds(nanos);
      this.bytes = bytes;
    }

    int type() {
      return Pdu.type(bytes, 0);
    }

    int number() {
      return EntityKey.number(EntityStatePdu.key(bytes, 0));
    }

    boolean isState() {
      return type() == Pdu.ENTITY_STATE;
    }

    boolean isRemoval() {
      return isState() && (EntityStatePdu.appearance(bytes, 0) & EntityStatePdu.DEACTIVATED) != 0;
    }

    Kinematics motion() {
      Kinematics motion = new Kinematics();
      EntityStatePdu.read(bytes, 0, motion);
      return motion;
    }
  }

  /** After each test, drains every rig that the test made, and checks its hosts' accounts. */
  static final class Audit implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
      unfinished = new ArrayList<>();
    }

    @Override
    public void afterEach(ExtensionContext context) {
      List<Rig> rigs = unfinished;
      unfinished = new ArrayList<>();
      rigs.forEach(Rig::finish);
    }

    @Override
    public void afterAll(ExtensionContext context) {
      unfinished = null;
    }
  }

  /** Each PDU that is offered to a host is counted under exactly one of these. */
  private static final List<HostFigure> OUTCOMES =
      List.of(
          HostFigure.PDUS_DELIVERED,
          HostFigure.PDUS_COALESCED,
          HostFigure.PDUS_FILTERED,
          HostFigure.PDUS_QUEUED,
          HostFigure.DROPPED_EVENTS,
          HostFigure.DROPPED_RADIO,
          HostFigure.DROPPED_EMISSIONS,
          HostFigure.DROPPED_OTHER);

  private static final int MAX_DRAIN_S = 600;

  /** Longer than the usual timeout, so that the audit also sees the last entities go. */
  private static final int AFTER_DRAIN_S = 15;

  private static List<Rig> unfinished;

  final List<String> log = new ArrayList<>();
  final List<Sent> toLan = new ArrayList<>();
  final List<Sent> toDisHost = new ArrayList<>();
  final List<byte[]> framePdus = new ArrayList<>();
  final List<Picture.Removed> removed = new ArrayList<>();
  final PictureSink sink = new PictureSink(this::keep);

  private final DatagramBatch batch = new DatagramBatch();
  private final List<String> hostNames = new ArrayList<>();
  private final Box box;
  private final FrameFeed frames;
  private DisFeed dis;
  private long nowNanos;
  private long dueNanos;

  Rig() {
    this(set -> {});
  }

  Rig(Consumer<Setup> changes) {
    requireNonNull(unfinished, "the test class needs @ExtendWith(Rig.Audit.class)").add(this);
    Setup setup = new Setup(changes);
    box = new Box(setup.boxSettings(), into(toLan), log::add);
    frames = box.addFrameHost("frames", setup.frameSettings(), sink, 0);
    hostNames.add("frames");
  }

  static Rig withDisHost() {
    return withDisHost(set -> {});
  }

  static Rig withDisHost(Consumer<Setup> changes) {
    Rig rig = new Rig(changes);
    rig.dis =
        rig.box.addDisHost("dis", new Setup(changes).disHostSettings(), into(rig.toDisHost), 0);
    rig.hostNames.add("dis");
    return rig;
  }

  private static DatagramSink into(List<Sent> sent) {
    return (data, at, length, nowNanos) ->
        sent.add(new Sent(nowNanos, Arrays.copyOfRange(data, at, at + length)));
  }

  private void keep(Picture picture) {
    framePdus.addAll(picture.pdus());
    removed.addAll(picture.removed());
  }

  void lan(double atS, State state) {
    lan(atS, state.bytes());
  }

  void lan(double atS, byte[] datagram) {
    lan(atS, datagram, SOURCE);
  }

  void lan(double atS, byte[] datagram, long source) {
    lan(atS, List.of(datagram), source);
  }

  /** Gives the box datagrams in one batch, as if one read of its socket had returned them all. */
  void lan(double atS, List<byte[]> datagrams, long source) {
    runUntil(Nanos.ofSeconds(atS));
    batch.clear();
    for (byte[] datagram : datagrams) {
      System.arraycopy(
          datagram, 0, batch.data(), batch.add(datagram.length, source), datagram.length);
    }
    box.receiveFromLan(batch, nowNanos);
    advance();
  }

  void fromFrameHost(double atS, byte[] datagram) {
    fromHost(frames, atS, datagram);
  }

  void fromDisHost(double atS, byte[] datagram) {
    fromHost(dis, atS, datagram);
  }

  private void fromHost(HostFeed host, double atS, byte[] datagram) {
    runUntil(Nanos.ofSeconds(atS));
    box.receiveFromHost(host, datagram, 0, datagram.length, SOURCE + 1, nowNanos);
    advance();
  }

  /** Wakes the box exactly when it asks to be woken, up to and including the given time. */
  private void runUntil(long nanos) {
    while (dueNanos <= nanos) {
      nowNanos = Math.max(nowNanos, dueNanos);
      advance();
    }
    nowNanos = Math.max(nowNanos, nanos);
  }

  private void advance() {
    dueNanos = box.advance(nowNanos);
  }

  /** Runs on, and returns the last frame. Give a time on a frame, such as any multiple of 0.05. */
  Picture at(double atS) {
    runUntil(Nanos.ofSeconds(atS));
    assertAccountsHold();
    return sink.picture();
  }

  HostEntity only(double atS) {
    assertThat(at(atS).entities()).hasSize(1);
    return sink.picture().entities().get(0);
  }

  List<Integer> numbers(double atS) {
    return at(atS).entities().stream().map(entity -> EntityKey.number(entity.key)).toList();
  }

  long count(CoreFigure counter) {
    return box.counters().get(counter);
  }

  /** A figure of the DIS host. */
  long count(HostFigure counter) {
    return figure(box.status(nowNanos), "dis", counter);
  }

  private static long figure(Map<String, Object> status, String host, HostFigure counter) {
    return (Long) status.get("host." + host + "." + counter.key());
  }

  Object status(String key) {
    return box.status(nowNanos).get(key);
  }

  String why(String entity) {
    return String.join("\n", Why.explain(box, entity, nowNanos));
  }

  List<ListedEntity> entities(String pattern) {
    return entities(pattern, () -> {});
  }

  /** Lists them one step to a slice, and lets the test change the box between slices. */
  List<ListedEntity> entities(String pattern, Runnable betweenSlices) {
    EntityListing listing = new EntityListing(pattern);
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    try {
      for (boolean more = true; more; betweenSlices.run()) {
        more = listing.step(box, nowNanos);
        listing.drainTo(reply);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ListedEntity.readAll(reply.toByteArray());
  }

  List<TypeRates.Rate> typeRates() {
    return box.world().types().rates();
  }

  List<Sent> sent(Predicate<Sent> which) {
    return toDisHost.stream().filter(which).toList();
  }

  List<Map<String, Object>> scorecard(int rows) {
    return box.scorecard(rows);
  }

  DatagramStream recorded() {
    return box.recorder().snapshot(false);
  }

  void addFrameHost(String name, Consumer<Setup> changes, FrameSink host) {
    box.addFrameHost(name, new Setup(changes).frameSettings(), host, nowNanos);
    hostNames.add(name);
  }

  void reconfigureFrameHost(Consumer<Setup> changes) {
    frames.reconfigure(new Setup(changes).frameSettings(), nowNanos);
  }

  void reconfigureDisHost(Consumer<Setup> changes) {
    Setup setup = new Setup(changes);
    dis.reconfigure(setup.disHostSettings(), setup.frameRateHz, nowNanos);
    advance();
  }

  void requestFrame(int number, long leadNanos) {
    frames.request(number, leadNanos);
    advance();
  }

  int release(String idOrMarking) {
    return box.release(idOrMarking, nowNanos);
  }

  void letDisHostOverhearFrameHost() {
    dis.interest().overhear(frames.origin());
  }

  void setPassThrough(boolean on) {
    box.setPassThrough(on);
  }

  void setUtcOffsetNanos(long offsetNanos) {
    box.world().setUtcOffsetNanos(offsetNanos);
  }

  /**
   * Puts the DIS host on a network that another box may share, and this box at an address on the
   * LAN.
   */
  void setNetworks(HostNetwork hostNetwork, int lanAddress) {
    box.setHostNetwork(dis, hostNetwork);
    box.setLanAddress(lanAddress);
  }

  /** Checks the accounts, and that the DIS host was offered something to account for. */
  void assertEveryPduAccountedFor() {
    assertAccountsHold();
    assertThat(count(HostFigure.PDUS_OFFERED)).isPositive();
  }

  /**
   * A PDU that is settled twice leaves the sum right, but takes the count of queued ones below 0.
   */
  private void assertAccountsHold() {
    Map<String, Object> status = box.status(nowNanos);
    for (String host : hostNames) {
      long sum = 0;
      for (HostFigure outcome : OUTCOMES) {
        long pdus = figure(status, host, outcome);
        assertThat(pdus).as("%s of host %s", outcome.key(), host).isNotNegative();
        sum += pdus;
      }
      assertThat(sum)
          .as("the outcomes of host %s", host)
          .isEqualTo(figure(status, host, HostFigure.PDUS_OFFERED));
    }
  }

  private List<String> hostsWithQueuedPdus() {
    Map<String, Object> status = box.status(nowNanos);
    return hostNames.stream()
        .filter(host -> figure(status, host, HostFigure.PDUS_QUEUED) > 0)
        .toList();
  }

  /**
   * Lets every host take all that waits for it, and checks that nothing stays queued, as a PDU
   * would that is never settled. A test that makes many rigs calls this itself, to free each one's
   * memory.
   */
  void finish() {
    unfinished.remove(this);
    assertAccountsHold();
    sink.setStalled(false);
    if (sink.abandonedBecause() != null) {
      // A live box disconnects such a host, and its queue goes with it.
      box.removeHost(frames);
      hostNames.remove("frames");
    }
    for (int second = 0; second < MAX_DRAIN_S && !hostsWithQueuedPdus().isEmpty(); second++) {
      runOneSecond();
    }
    for (int second = 0; second < AFTER_DRAIN_S; second++) {
      runOneSecond();
    }
    assertThat(hostsWithQueuedPdus()).as("hosts whose queue never drained").isEmpty();
  }

  private void runOneSecond() {
    // A host that has once asked for a frame gets no other until it asks again.
    if (sink.picture().requestNumber() != 0) {
      requestFrame(sink.picture().requestNumber() + 1, 0);
    }
    runUntil(nowNanos + Nanos.SECOND);
    assertAccountsHold();
  }
}
