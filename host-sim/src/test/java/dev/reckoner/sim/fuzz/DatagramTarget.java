package dev.reckoner.sim.fuzz;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.faults.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * Datagrams into a box. The first byte of each piece holds who sends it (3 bits), the wait after it
 * (3 bits), whether the LAN echoes it, and whether pass-through is on.
 *
 * <p>Making a box and letting it come to rest cost far more than an input, so one box takes a run
 * of the fuzzer's inputs. A failure gives that run as one input, which fails in {@link #onNewBox}
 * too.
 */
public final class DatagramTarget {
  private static final int[] WAIT_MILLIS = {0, 1, 20, 100, 240, 600, 1100, 3000};
  private static final int ECHOED = 1 << 6;
  private static final int PASS_THROUGH = 1 << 7;

  private static final int PIECES_PER_BOX = 500;

  private static DatagramTarget current = new DatagramTarget();

  private final WatchedBox watched = new WatchedBox();
  private final List<byte[]> taken = new ArrayList<>();

  private DatagramTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    DatagramTarget target = current;
    try {
      target.take(input);
      if (target.taken.size() >= PIECES_PER_BOX) {
        current = new DatagramTarget();
        target.checkAtRest();
      }
    } catch (AssertionError | RuntimeException e) {
      current = new DatagramTarget();
      throw new AssertionError("input " + HexFormat.of().formatHex(Pieces.join(target.taken)), e);
    }
  }

  static void onNewBox(byte[] input) {
    DatagramTarget target = new DatagramTarget();
    target.take(input);
    target.checkAtRest();
  }

  private void take(byte[] input) {
    for (byte[] piece : Pieces.split(input)) {
      if (piece.length > 0) {
        taken.add(piece);
        send(piece);
        watched.pass(WAIT_MILLIS[piece[0] >> 3 & 7] * Nanos.MILLISECOND);
      }
    }
  }

  private void checkAtRest() {
    watched
        .box
        .status(watched.run.nowNanos())
        .forEach(
            (key, value) ->
                assertFalse(value instanceof Double number && !Double.isFinite(number), key));
    watched.drain();

    // The box has come to no harm: it shows the next good entity.
    byte[] good = Wire.state(6, EntityKey.of(2, 0xFEDC, 0xBA98, 0x7654), Samples.motion(2), false);
    watched.pass(11 * Nanos.SECOND);
    watched.run.receiveFromLan(good, 0, good.length, WatchedBox.SOURCE, watched.run.nowNanos());
    watched.frameFeeds.get(0).request(1, 0);
    watched.pass(200 * Nanos.MILLISECOND);
    assertEquals(1, watched.frameHosts.get(0).picture().size());
  }

  private void send(byte[] piece) {
    // The datagram ends where its array does, so that a read past it throws.
    byte[] data = piece.clone();
    int length = data.length - 1;
    long nowNanos = watched.run.nowNanos();
    List<HostFeed> hosts = watched.box.hosts();
    int sender = piece[0] & 7;
    boolean fromLan = sender >= hosts.size();
    watched.box.setPassThrough((piece[0] & PASS_THROUGH) != 0);
    watched.toLan.clear();
    if (!fromLan) {
      watched.run.receiveFromHost(hosts.get(sender), data, 1, length, WatchedBox.SOURCE, nowNanos);
    }
    if (fromLan || (piece[0] & ECHOED) != 0) {
      watched.run.receiveFromLan(data, 1, length, WatchedBox.SOURCE + sender, nowNanos);
    }
    assertArrayEquals(piece, data, "the box changed its input");
    assertTrue(watched.toLan.size() <= (fromLan ? 0 : 1), "a datagram looped back to the LAN");
    for (byte[] sent : watched.toLan) {
      assertArrayEquals(Arrays.copyOfRange(piece, 1, piece.length), sent);
    }
  }
}
