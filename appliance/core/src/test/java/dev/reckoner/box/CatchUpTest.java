package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.disfeed.DisFeed;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.testing.State;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A DIS host that has lost what it knew is told of entities, emitters and radios again. */
class CatchUpTest {
  private static final int LOOSE_RADIO = 50;

  private final List<String> heard = new ArrayList<>();
  private final Box box = new Box(BoxSettings.DEFAULT);
  private final VirtualRun run = new VirtualRun(box);
  private String problem = "";

  private final DatagramSink host =
      new DatagramSink() {
        @Override
        public boolean send(byte[] data, int at, int length, long nowNanos) {
          return heard.add(
              name(Pdu.type(data, at), EntityKey.number(EntityStatePdu.key(data, at))));
        }

        @Override
        public String problem(long nowNanos) {
          return problem;
        }
      };

  private static String name(int type, int entity) {
    return type + " of " + entity;
  }

  private void lan(double atS, byte[] pdu) {
    run.receiveFromLan(pdu, 0, pdu.length, Rig.SOURCE, Nanos.ofSeconds(atS));
  }

  private DisFeed addHost(int cap) {
    return box.addDisHost("dis", DisHostSettings.cappedAt(cap), host, run.nowNanos());
  }

  private void announce() {
    lan(0, State.of(1).bytes());
    lan(0.1, IffPdu.create(7, Script.key(1), IffPdu.TRANSPONDER));
    lan(0.1, Script.transmitter(LOOSE_RADIO, TransmitterPdu.ON));
    run.runUntil(Nanos.SECOND);
  }

  private void assertCaughtUpBy(double atS) {
    heard.clear();
    run.runUntil(Nanos.ofSeconds(atS));
    assertThat(heard)
        .containsExactlyInAnyOrder(
            name(Pdu.ENTITY_STATE, 1), name(Pdu.IFF, 1), name(Pdu.TRANSMITTER, LOOSE_RADIO))
        .containsSubsequence(name(Pdu.ENTITY_STATE, 1), name(Pdu.IFF, 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {DisHostSettings.UNCAPPED, 100})
  void aHostThatIsAddedLaterGetsEachStateOnce(int cap) {
    announce();
    DisFeed feed = addHost(cap);
    assertCaughtUpBy(3);
    assertThat(feed.counters(run.nowNanos()).get(HostFigure.PDUS_GENERATED)).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {DisHostSettings.UNCAPPED, 100})
  void soDoesOneThatCanBeReachedAgain(int cap) {
    addHost(cap);
    problem = "nothing listens";
    announce();
    assertThat(heard).hasSize(3);
    problem = "";
    assertCaughtUpBy(3);
  }

  @Test
  void soDoesOneThatFallsSilentAndComesBackOnAnotherPort() {
    DisFeed feed = addHost(100);
    announce();
    own(feed, 1, 1.0);
    own(feed, 1, 1.1);
    own(feed, 2, 1.2);
    own(feed, 2, 1.3);
    own(feed, 1, 2.4);
    own(feed, 1, 2.5);
    own(feed, 3, 4.0);
    assertThat(heard).as("while it only sends from two ports").hasSize(3);
    assertCaughtUpBy(4.5);
  }

  private void own(DisFeed feed, int port, double atS) {
    byte[] state = State.of("5:5:5").stampS(atS).bytes();
    run.receiveFromHost(feed, state, 0, state.length, Rig.SOURCE + port, Nanos.ofSeconds(atS));
  }

  @Test
  void aStateThatIsStillQueuedIsNotMadeAgain() {
    addHost(10);
    problem = "nothing listens";
    IntStream.range(100, 130).forEach(i -> lan(0, Script.transmitter(i, TransmitterPdu.ON)));
    run.runUntil(Nanos.SECOND);
    problem = "";
    run.runUntil(10 * Nanos.SECOND);
    assertThat(heard).filteredOn(name(Pdu.TRANSMITTER, 100)::equals).hasSize(2);
    assertThat(heard).containsOnlyOnce(name(Pdu.TRANSMITTER, 129));
  }
}
