package dev.reckoner.sim.fuzz;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.box.HostMessages;
import dev.reckoner.frame.Picture;
import dev.reckoner.math.Nanos;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** A frame host's messages to the box. Each is taken or refused as docs/frame-format.md says. */
public final class HostMessageTarget {
  private static final long WAIT_NANOS = 100 * Nanos.MILLISECOND;

  private HostMessageTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    WatchedBox watched = new WatchedBox();
    List<byte[]> pieces = Pieces.split(input);
    // The hosts take turns, so that each is shown the other's entities.
    List<HostMessages> links =
        watched.frameFeeds.stream()
            .map(feed -> new HostMessages(watched.box, feed, "frames", WatchedBox.SOURCE))
            .toList();
    for (int i = 0; i < pieces.size(); i++) {
      int host = i % links.size();
      send(watched, links.get(host), watched.frameHosts.get(host).picture(), pieces.get(i));
    }
    watched.drain();
  }

  private static void send(WatchedBox watched, HostMessages link, Picture picture, byte[] message) {
    ByteBuffer fields = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
    int type = message.length < 8 ? 0 : fields.getInt(4);
    boolean request =
        type == 1
            && message.length == 16
            && fields.getInt(8) != 0
            && Math.abs((long) fields.getInt(12)) <= 10_000_000;
    long nowNanos = watched.run.nowNanos();
    watched.toLan.clear();

    String fault = link.accept(ByteBuffer.wrap(message), nowNanos);
    watched.pass(WAIT_NANOS);

    assertEquals(request || type == 2, fault == null, fault);
    for (byte[] sent : watched.toLan) {
      assertEquals(2, type);
      assertArrayEquals(Arrays.copyOfRange(message, 8, message.length), sent);
    }
    if (request) {
      assertEquals(fields.getInt(8), picture.requestNumber());
      long answeredAfterNanos = picture.timeNanos() - fields.getInt(12) * 1000L - nowNanos;
      assertTrue(
          answeredAfterNanos >= 0 && answeredAfterNanos <= WAIT_NANOS,
          "the reply has the wrong time");
    }
  }
}
