package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.Config;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.disfeed.DisFeed;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.Counter;
import dev.reckoner.metrics.HostCounter;
import dev.reckoner.testing.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A box in virtual time, with one frame host and the DIS hosts of its configuration. */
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

  final List<String> log = new ArrayList<>();
  final List<Sent> toLan = new ArrayList<>();
  final List<Sent> toDisHost = new ArrayList<>();
  final List<byte[]> framePdus = new ArrayList<>();
  final List<Picture.Removed> removed = new ArrayList<>();
  final PictureSink sink = new PictureSink(this::keep);
  final Box box;
  final FrameFeed frames;
  final DisFeed dis;
  private final VirtualRun run;

  Rig() {
    this("");
  }

  Rig(String toml) {
    Config config = Config.parse(toml);
    box = new Box(config.box(), into(toLan), log::add);
    frames = box.addFrameHost("frames", config.framePorts().get(0).settings(), sink, 0);
    dis =
        config.disHosts().isEmpty()
            ? null
            : box.addDisHost("dis", config.disHosts().get(0).settings(), into(toDisHost), 0);
    run = new VirtualRun(box);
  }

  /** A rig with a DIS host that has these further keys. */
  static Rig withDisHost(String keys) {
    return new Rig(
        "[[dis_host]]\nname = 'dis'\nlisten = '127.0.0.1:1'\nsend_to = '127.0.0.1:2'\n" + keys);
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
    run.receiveFromLan(datagram, 0, datagram.length, source, Nanos.ofSeconds(atS));
  }

  void fromHost(HostFeed host, double atS, byte[] datagram) {
    run.receiveFromHost(host, datagram, 0, datagram.length, SOURCE + 1, Nanos.ofSeconds(atS));
  }

  /** Runs on, and returns the last frame. Give a time on a frame, such as any multiple of 0.05. */
  Picture at(double atS) {
    run.runUntil(Nanos.ofSeconds(atS));
    return sink.picture();
  }

  HostEntity only(double atS) {
    assertThat(at(atS).entities()).hasSize(1);
    return sink.picture().entities().get(0);
  }

  List<Integer> numbers(double atS) {
    return at(atS).entities().stream().map(entity -> EntityKey.number(entity.key)).toList();
  }

  long count(Counter counter) {
    return box.counters().get(counter);
  }

  long count(HostCounter counter) {
    return dis.counters(run.nowNanos()).get(counter);
  }

  Object status(String key) {
    return box.status(run.nowNanos()).get(key);
  }

  String why(String entity) {
    return String.join("\n", Why.explain(box, entity, run.nowNanos()));
  }

  List<Sent> sent(Predicate<Sent> which) {
    return toDisHost.stream().filter(which).toList();
  }

  void assertEveryPduAccountedFor() {
    long outcomes =
        Stream.of(
                HostCounter.PDUS_DELIVERED,
                HostCounter.PDUS_COALESCED,
                HostCounter.PDUS_FILTERED,
                HostCounter.PDUS_QUEUED,
                HostCounter.DROPPED_EVENTS,
                HostCounter.DROPPED_RADIO,
                HostCounter.DROPPED_EMISSIONS,
                HostCounter.DROPPED_OTHER)
            .mapToLong(this::count)
            .sum();
    assertThat(outcomes).isEqualTo(count(HostCounter.PDUS_OFFERED)).isPositive();
  }
}
