package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.FrameSink;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.publish.Own;
import dev.reckoner.publish.Publishing;
import dev.reckoner.testing.State;
import dev.reckoner.world.History;
import dev.reckoner.world.SenderTable;
import dev.reckoner.world.WorldSettings;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Holds each constant of {@link Footprint} to what the real thing takes of the heap. */
class FootprintTest {
  /**
   * A power of two like the default table, so that growing arrays are as full as they are there.
   */
  private static final int ENTITIES = 1 << 15;

  /** Enough that what a host takes whatever the table's size comes to under a byte a slot. */
  private static final int SLOTS = 1 << 20;

  private static final double MOST_EXCESS = 1.15;
  private static final FrameSettings PLAIN = FrameSettings.DEFAULT;
  private static final FrameSettings SMOOTHED =
      new FrameSettings(60, PLAIN.coordinates(), PLAIN.origin(), 1, 50, PLAIN.interest());

  private final SoftAssertions softly = new SoftAssertions();
  private final FrameSink sink = new BlindSink((int) Footprint.firstFrame(ENTITIES, 0));
  private Box box;
  private long nowNanos;

  @AfterEach
  void reportEveryConstantToChange() {
    softly.assertAll();
  }

  @Test
  void theTable() throws JMException {
    expect("TABLE_SLOT", Footprint.TABLE_SLOT, growth(() -> box = newBox(SLOTS)) / SLOTS);
    expect("TABLE_ENTITY", Footprint.TABLE_ENTITY, growth(this::reportAllTwice) / ENTITIES);
  }

  @Test
  void frameHosts() throws JMException {
    box = newBox(SLOTS);
    reportAll();
    double slot = growth(() -> addFrameHost(PLAIN)) / SLOTS;
    double entity = growth(this::runFrame) / ENTITIES;
    double sharingSlot = growth(() -> addFrameHost(PLAIN)) / SLOTS;
    expect("FRAME_HOST_SLOT", Footprint.FRAME_HOST_SLOT, sharingSlot);
    expect("VIEW_SLOT", Footprint.VIEW_SLOT, slot - sharingSlot);
    expect("VIEW_ENTITY", Footprint.VIEW_ENTITY, entity);
    assertThat(growth(this::runFrame) / ENTITIES).as("a second host on the view").isLessThan(1);
    assertThat(growth(() -> addFrameHost(SMOOTHED)) / SLOTS).isLessThan(slot + 1);
    expect(
        "SMOOTHING_ENTITY", Footprint.SMOOTHING_ENTITY, growth(this::runFrame) / ENTITIES - entity);

    assertThat(growth(this::timeAllOut)).isLessThan(2.0 * Footprint.frameHostSurge(ENTITIES));
  }

  @Test
  void disHosts() throws JMException {
    box = newBox(SLOTS);
    reportAllTwice();
    expect("DIS_HOST_SLOT", Footprint.DIS_HOST_SLOT, growth(this::addDisHost) / SLOTS);
    Runnable firstStatesAndCorrections =
        () -> {
          runFrame();
          reportAll();
          runFrame();
        };
    expect(
        "DIS_HOST_ENTITY", Footprint.DIS_HOST_ENTITY, growth(firstStatesAndCorrections) / ENTITIES);

    assertThat(growth(this::timeAllOut)).isLessThan((double) Footprint.disHostSurge(ENTITIES, 0));
  }

  @Test
  void theHistoryTheSendersAndTheEchoSets() throws JMException {
    Runnable fillThem =
        () -> {
          box = newBox(1);
          for (int i = 0; i < 2 * History.MAX_ENTRIES; i++) {
            receive(State.of("1:" + i % SenderTable.MAX_SENDERS + ":" + (1 + i / 4)).bytes());
          }
          HostFeed host = addDisHost();
          byte[] fire = State.other(Pdu.FIRE, 96, "1:1:1");
          for (int i = 0; i < 1 << 19; i++) {
            box.receiveFromHost(
                host, State.numbered(fire, i), 0, fire.length, Endpoint.UNKNOWN, nowNanos);
          }
          box.removeHost(host);
        };
    expect("FIXED_TABLES", Footprint.FIXED_TABLES, growth(fillThem));
  }

  @Test
  void theEmitters() throws JMException {
    box = newBox(1);
    Runnable fillThem =
        () -> {
          long owner = EntityKey.of(1, 1, 1, 0);
          for (int i = 0; i < EmitterKind.TRANSMITTER.most(); i++) {
            receive(TransmitterPdu.create(7, ++owner, 1, TransmitterPdu.ON, 0, 0));
            receive(IffPdu.create(7, ++owner, IffPdu.TRANSPONDER));
            receive(DesignatorPdu.create(7, ++owner, 0, 0, 1));
            // The first ones use up the space for long states.
            byte[] beam = EmissionPdu.beam(1, 1, 0, new long[i < 800 ? 255 : 0]);
            receive(EmissionPdu.create(7, ++owner, EmissionPdu.system(1, 0, 0, beam)));
          }
        };
    expect("EMITTER_TABLES", Footprint.EMITTER_TABLES, growth(fillThem));
  }

  @Test
  void publishedEntities() throws JMException {
    box = newBox(1);
    FrameFeed feed = box.addFrameHost("frames", PLAIN, sink, 0);
    HostMessages host = new HostMessages(box, feed, "frames", Endpoint.UNKNOWN);
    int count = Publishing.MAX_ENTITIES_PER_HOST;
    Runnable describeAll =
        () ->
            IntStream.rangeClosed(1, count)
                .forEach(
                    number ->
                        host.accept(
                            ByteBuffer.wrap(Own.description(number).marking("E" + number).bytes()),
                            0));
    expect("PUBLISHED_ENTITY", Footprint.PUBLISHED_ENTITY, growth(describeAll) / count);
    assertThat(growth(() -> box.removeHost(feed)) / count)
        .as("what leaving frees at once")
        .isLessThan(-0.65 * Footprint.PUBLISHED_ENTITY);
  }

  private void expect(String constant, int estimate, double measured) {
    // What the JVM itself allocates meanwhile comes to a fraction of a byte.
    long bytes = Math.round(measured);
    softly
        .assertThat((long) estimate)
        .withFailMessage(
            "Footprint.%s is %d, but %d bytes were measured. Set it to %d.",
            constant, estimate, bytes, Math.round(1.03 * bytes))
        .isBetween(bytes, (long) (MOST_EXCESS * bytes));
  }

  private static Box newBox(int slots) {
    return new Box(new BoxSettings(WorldSettings.DEFAULT.withMaxEntities(slots), 60, 0));
  }

  /** The second report is checked against the first one's path, which the table then keeps. */
  private void reportAllTwice() {
    reportAll();
    runFrame();
    reportAll();
  }

  private void reportAll() {
    for (int number = 1; number <= ENTITIES; number++) {
      receive(
          State.of(number)
              .algorithm(Algorithm.RVB.number())
              .speed(100)
              .vector(EntityStatePdu.ANGULAR_VELOCITY, 0, 0, 0.1)
              .bytes());
    }
  }

  private void receive(byte[] pdu) {
    box.receiveFromLan(pdu, 0, pdu.length, Endpoint.UNKNOWN, nowNanos);
  }

  private void runFrame() {
    nowNanos += Nanos.SECOND / 10;
    box.advance(nowNanos);
  }

  private void timeAllOut() {
    nowNanos += 60 * Nanos.SECOND;
    box.advance(nowNanos);
    assertThat(box.world().entities().size()).isZero();
  }

  private HostFeed addDisHost() {
    DisHostSettings uncapped = DisHostSettings.cappedAt(DisHostSettings.UNCAPPED);
    return box.addDisHost("dis", uncapped, (data, at, length, nanos) -> true, nowNanos);
  }

  private void addFrameHost(FrameSettings settings) {

    box.addFrameHost("frames", settings, sink, nowNanos);
  }

  private static double growth(Runnable step) throws JMException {
    // The first call loads the classes that measure.
    liveBytes();
    long before = liveBytes();
    step.run();
    return (double) (liveBytes() - before);
  }

  /** The sum of all live objects, which unlike the heap's use is the same for every collector. */
  private static long liveBytes() throws JMException {
    String histogram =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()})
            .toString();
    // Later JDKs list the gaps in G1's regions as objects.
    return histogram
        .lines()
        .filter(line -> line.matches(" *\\d+:.*") && !line.contains("jdk.internal.vm.Filler"))
        .mapToLong(line -> Long.parseLong(line.strip().split(" +", -1)[2]))
        .sum();
  }
}
