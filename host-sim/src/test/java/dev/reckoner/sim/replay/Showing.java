package dev.reckoner.sim.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.WorldSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A replay in virtual time, with all that it has sent. */
final class Showing implements AutoCloseable {
  /** When each replay begins: 3 s before a whole hour, so that its stamps wrap. */
  static final long UTC_NANOS = 500_000 * Timestamp.HOUR_NANOS - 3 * Nanos.SECOND;

  static final class Sent {
    final long nanos;
    final byte[] bytes;
    final int port;

    Sent(long nanos, byte[] bytes, int port) {
      this.nanos = nanos;
      this.bytes = bytes;
      this.port = port;
    }

    double seconds() {
      return Nanos.toSeconds(nanos);
    }

    int type() {
      return Pdu.type(bytes, 0);
    }

    /** The real time that its stamp names. */
    double stampedS() {
      int now = Timestamp.of(UTC_NANOS + nanos, false);
      return Nanos.toSeconds(nanos + Timestamp.nanosBetween(now, Pdu.timestamp(bytes, 0)));
    }
  }

  final Replay replay;
  final List<Sent> sent = new ArrayList<>();
  private long nowNanos;
  private boolean over;

  Showing(Path capture, ReplaySettings settings) {
    replay =
        new Replay(
            () -> CaptureReader.open(capture).onlyDis(),
            settings,
            (data, at, length, port) ->
                sent.add(new Sent(nowNanos, Arrays.copyOfRange(data, at, at + length), port)),
            () -> nowNanos,
            UTC_NANOS);
    assertThat(replay.start()).isTrue();
  }

  /** Flags are those of the command: loop, raw, mute and deactivate. */
  static ReplaySettings settings(Span span, double speed, String... flags) {
    List<String> given = List.of(flags);
    return new ReplaySettings(
        span,
        span.fromNanos() == 0,
        speed,
        given.contains("loop"),
        given.contains("raw"),
        given.contains("mute"),
        given.contains("deactivate"),
        WorldSettings.DEFAULT);
  }

  static Showing from(Path capture, double fromS, double speed, String... flags) {
    return new Showing(
        capture, settings(new Span(Nanos.ofSeconds(fromS), Nanos.NEVER), speed, flags));
  }

  /** Plays up to this real time, or to the end if that comes first. */
  Showing until(double realS) {
    long untilNanos = Nanos.ofSeconds(realS);
    while (!over) {
      long dueNanos = replay.step();
      over = dueNanos == Nanos.NEVER;
      if (dueNanos > untilNanos) {
        break;
      }
      nowNanos = Math.max(nowNanos, dueNanos);
    }
    nowNanos = over ? nowNanos : untilNanos;
    return this;
  }

  Showing toEnd() {
    assertThat(until(10_000).over).isTrue();
    return this;
  }

  List<Sent> ofType(int type) {
    return sent.stream().filter(each -> each.type() == type).toList();
  }

  OpenDisReceiver byArrival() {
    OpenDisReceiver receiver = new OpenDisReceiver();
    sent.forEach(each -> receiver.accept(each.bytes, each.seconds()));
    return receiver;
  }

  OpenDisReceiver byStamps() {
    OpenDisReceiver receiver = new OpenDisReceiver();
    sent.forEach(each -> receiver.accept(each.bytes, each.stampedS()));
    return receiver;
  }

  /** A box that has had what was sent up to this real time. */
  Box boxAt(double realS) {
    Box box = new Box(BoxSettings.DEFAULT);
    box.world().setUtcOffsetNanos(UTC_NANOS);
    for (Sent each : sent) {
      if (each.seconds() <= realS) {
        box.receiveFromLan(each.bytes, 0, each.bytes.length, Endpoint.of(1, 1), each.nanos);
      }
    }
    box.world().advance(Nanos.ofSeconds(realS));
    return box;
  }

  @Override
  public void close() {
    replay.close();
  }
}
