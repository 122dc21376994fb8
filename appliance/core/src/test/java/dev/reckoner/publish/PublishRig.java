package dev.reckoner.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.box.Box;
import dev.reckoner.box.HostMessages;
import dev.reckoner.box.Setup;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** A box in virtual time, with a host that publishes, a host that watches, and a LAN. */
public final class PublishRig {
  static final long LAN_SOURCE = Endpoint.of(0x0A00_0001, 3000);

  /** A PDU that reached the LAN. */
  public static final class Heard {
    public final double atS;
    public final byte[] pdu;

    Heard(long nanos, byte[] pdu) {
      atS = Nanos.toSeconds(nanos);
      this.pdu = pdu;
    }

    Kinematics motion() {
      Kinematics motion = new Kinematics();
      EntityStatePdu.read(pdu, 0, motion);
      return motion;
    }

    public double stampS() {
      return Nanos.toSeconds(Timestamp.nanosBetween(0, Pdu.timestamp(pdu, 0)));
    }

    int appearance() {
      return EntityStatePdu.appearance(pdu, 0);
    }

    boolean isFinal() {
      return (appearance() & 1 << 23) != 0;
    }
  }

  /** One connection to the box. */
  public final class Connection {
    final PictureSink sink = new PictureSink(picture -> {});
    final FrameFeed feed = box.addFrameHost("host" + ++links, port, sink, nowNanos);
    private final HostMessages messages =
        new HostMessages(box, feed, "frames", Endpoint.of(0x0A00_0102, 40_000 + links));

    /** Gives the box good messages, as if one read had returned them all. */
    public void send(double atS, Own... good) {
      runUntil(atS);
      for (Own message : good) {
        assertThat(fault(message)).isNull();
      }
      dueNanos = box.advance(nowNanos);
    }

    String fault(Own message) {
      return messages.accept(ByteBuffer.wrap(message.bytes()), nowNanos);
    }

    void leave(double atS) {
      runUntil(atS);
      box.removeHost(feed);
      dueNanos = box.advance(nowNanos);
    }
  }

  public final List<Heard> lan = new ArrayList<>();
  public final Connection host;
  final Connection watcher;
  final List<String> log = new ArrayList<>();
  final Box box;

  private final FrameSettings port;
  private int links;
  private long nowNanos;
  private long dueNanos;

  public PublishRig() {
    this(set -> {});
  }

  public PublishRig(Consumer<Setup> changes) {
    Setup setup = new Setup(changes);
    port = setup.frameSettings();
    box =
        new Box(
            setup.boxSettings(),
            (data, at, length, nanos) ->
                lan.add(new Heard(nanos, Arrays.copyOfRange(data, at, at + length))),
            log::add);
    host = new Connection();
    watcher = new Connection();
  }

  public void runUntil(double atS) {
    long nanos = Nanos.ofSeconds(atS);
    while (dueNanos <= nanos) {
      nowNanos = Math.max(nowNanos, dueNanos);
      dueNanos = box.advance(nowNanos);
    }
    nowNanos = Math.max(nowNanos, nanos);
    assertThat(count(CoreFigure.PDUS_MALFORMED)).isZero();
  }

  void fromLan(double atS, byte[] datagram) {
    runUntil(atS);
    box.receiveFromLan(datagram, 0, datagram.length, LAN_SOURCE, nowNanos);
    dueNanos = box.advance(nowNanos);
  }

  /** What the watching host has at a time that is on a frame. */
  List<HostEntity> seen(double atS) {
    runUntil(atS);
    return watcher.sink.picture().entities();
  }

  public Heard last() {
    return lan.get(lan.size() - 1);
  }

  long count(CoreFigure figure) {
    return box.counters().get(figure);
  }
}
