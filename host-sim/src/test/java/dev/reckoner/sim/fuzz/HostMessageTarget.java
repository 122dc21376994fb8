package dev.reckoner.sim.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.box.HostMessages;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Picture;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.sim.faults.Soundness;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A frame host's messages to the box. Each is taken or refused as docs/frame-format.md says. */
public final class HostMessageTarget {
  private static final long WAIT_NANOS = 100 * Nanos.MILLISECOND;

  private final WatchedBox watched;
  private final int host;
  private final HostMessages link;
  private final Picture picture;
  private final PublishRules publishRules;
  private boolean greeted;
  private long window;
  private long framesRead;

  private HostMessageTarget(WatchedBox watched, int host) {
    this.watched = watched;
    this.host = host;
    FrameFeed feed = watched.frameFeeds.get(host);
    link = new HostMessages(watched.box, feed, "frames", WatchedBox.SOURCE + host);
    picture = watched.frameHosts.get(host).picture();
    publishRules = new PublishRules(feed.settings().coordinates() == Coordinates.GEODETIC);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    WatchedBox watched = new WatchedBox();
    List<byte[]> pieces = Pieces.split(input);
    // The hosts take turns, so that each is shown the other's entities.
    List<HostMessageTarget> hosts =
        IntStream.range(0, watched.frameFeeds.size())
            .mapToObj(host -> new HostMessageTarget(watched, host))
            .toList();
    for (int i = 0; i < pieces.size(); i++) {
      hosts.get(i % hosts.size()).send(pieces.get(i));
    }
    watched.frameFeeds.forEach(watched.box.publishing()::leave);
    watched.drain(() -> hosts.forEach(HostMessageTarget::catchUp));
    assertEquals(0, watched.box.counters().get(CoreFigure.ENTITIES_PUBLISHED));
  }

  private long framesSent() {
    return watched.framesSent[host];
  }

  private void catchUp() {
    assertNull(
        link.accept(
            ByteBuffer.wrap(Samples.receipt((int) framesSent() - 1)), watched.run.nowNanos()));
  }

  private void send(byte[] message) {
    if (!watched.isConnected(host)) {
      return;
    }
    ByteBuffer fields = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
    int type = message.length < 8 ? 0 : fields.getInt(4);
    boolean good = follow(type, fields);
    boolean mustReply = good && type == 1 && (window == 0 || framesSent() - framesRead < window);
    long nowNanos = watched.run.nowNanos();
    long malformed = malformed();
    watched.toLan.clear();

    String fault = link.accept(ByteBuffer.wrap(message), nowNanos);
    assertEquals(good, fault == null, fault);
    if (type == 2) {
      watched.toLan.removeIf(
          sent -> Arrays.equals(sent, 0, sent.length, message, 8, message.length));
      malformed = malformed();
    }
    assertTrue(watched.toLan.isEmpty() || (good && type >= 5), "the wrong thing went to the LAN");
    watched.pass(WAIT_NANOS);

    assertEquals(malformed, malformed(), "the box refused a PDU that it wrote");
    watched.toLan.forEach(sent -> assertEquals(1, Soundness.pdusOf(sent, 0, sent.length).size()));
    if (mustReply) {
      assertEquals(fields.getInt(8), picture.requestNumber());
      long answeredAfterNanos = picture.timeNanos() - fields.getInt(12) * 1000L - nowNanos;
      assertTrue(
          answeredAfterNanos >= 0 && answeredAfterNanos <= WAIT_NANOS,
          "the reply has the wrong time");
    }
  }

  private long malformed() {
    return watched.box.counters().get(CoreFigure.PDUS_MALFORMED);
  }

  /** Says whether a message is good, and notes what a good one changes. */
  private boolean follow(int type, ByteBuffer in) {
    return switch (type) {
      case 1 ->
          in.limit() == 16 && in.getInt(8) != 0 && Math.abs((long) in.getInt(12)) <= 10_000_000;
      case 2 -> in.limit() <= 8 + 65_507;
      case 3 -> in.limit() == 56 && followGreeting(in);
      case 4 -> in.limit() == 24 && followReceipt(Integer.toUnsignedLong(in.getInt(8) + 1));
      default -> publishRules.follow(type, in);
    };
  }

  private boolean followGreeting(ByteBuffer in) {
    if (greeted || in.getChar(8) != 2 || !Set.of(0, 1, 3).contains((int) in.getChar(10))) {
      return false;
    }
    greeted = true;
    window = Integer.toUnsignedLong(in.getInt(12));
    return true;
  }

  private boolean followReceipt(long frames) {
    boolean good = frames >= framesRead && frames <= framesSent();
    framesRead = good ? frames : framesRead;
    return good;
  }
}
