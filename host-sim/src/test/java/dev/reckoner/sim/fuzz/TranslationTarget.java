package dev.reckoner.sim.fuzz;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.box.Box;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.config.Config;
import dev.reckoner.dis.Pdu;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.faults.Ledger;
import dev.reckoner.sim.faults.Soundness;
import dev.reckoner.translate.Renamer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The input of {@link DatagramTarget}, into a box whose hosts speak versions 5, 6 and 7. */
public final class TranslationTarget {
  private static final int PASS_THROUGH = 1 << 7;

  private static final String HOST =
      """
      [[dis_host]]
      name = "v%1$d"
      listen = "127.0.0.1:0"
      send_to = "127.0.0.1:9"
      heartbeat_s = 0.5
      dis_version = %1$d
      raise_to_version = 7
      host_exercise = 2
      lan_exercise = 1
      id_map = [{ host = "1:1", lan = "1:2" }, { host = "7:7", lan = "9:9" }]
      type_map = [{ from = "1", to = "3:*:*:0:0:0:0" }]
      own_type_map = [{ from = "*", to = "1:1:0:0:0:0:0" }]
      """;

  private static final Config CONFIG =
      Config.parse(
          "name = 'fuzz'\ndiagnosis.recorder_mib = 0\nworld.max_entities = 6\nframes.rate_hz = 10\n"
              + HOST.formatted(5)
              + "bundle = true\n"
              + HOST.formatted(6)
              + "max_packets_per_second = 20\n"
              + HOST.formatted(7));

  private TranslationTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    List<byte[]> toLan = new ArrayList<>();
    Box box =
        new Box(
            CONFIG.box(),
            (data, at, length, nanos) -> toLan.add(Arrays.copyOfRange(data, at, at + length)),
            line -> {});
    VirtualRun run = new VirtualRun(box);
    for (Config.DisHost host : CONFIG.disHosts()) {
      int version = host.settings().translation().hostVersion();
      box.addDisHost(
          host.name(),
          host.settings(),
          (data, at, length, nanos) -> check(version, data, at, length, box.isPassThrough()),
          0);
    }
    for (byte[] piece : Pieces.split(input)) {
      if (piece.length > 0) {
        box.setPassThrough((piece[0] & PASS_THROUGH) != 0);
        send(box, run, piece);
        assertTrue(toLan.size() <= 1, "a host's datagram became several");
        toLan.clear();
        run.runUntil(run.nowNanos() + (piece[0] >> 3 & 7) * 150L * Nanos.MILLISECOND);
        Ledger.check(box, run.nowNanos());
      }
    }
    run.runUntil(run.nowNanos() + 10 * Nanos.SECOND);
    Ledger.check(box, run.nowNanos());
  }

  private static void send(Box box, VirtualRun run, byte[] piece) {
    byte[] data = piece.clone();
    int length = data.length - 1;
    int sender = piece[0] & 7;
    if (sender < box.hosts().size()) {
      HostFeed host = box.hosts().get(sender);
      run.receiveFromHost(host, data, 1, length, WatchedBox.SOURCE, run.nowNanos());
    } else {
      run.receiveFromLan(data, 1, length, WatchedBox.SOURCE, run.nowNanos());
    }
    assertArrayEquals(piece, data, "the box changed its input");
    if (length >= Pdu.HEADER_BYTES) {
      // No two things may get one name. The PDU ends where its array does, so a stray read throws.
      Renamer renamer =
          Renamer.forLan(CONFIG.disHosts().get(0).settings().translation().ids(), List.of());
      renamer.rename(data, 1, length);
      renamer.rename(data, 1, length);
      assertArrayEquals(piece, data, "mapping the IDs twice did not undo it");
    }
  }

  /** Only pass-through carries bytes that are no sound PDU. */
  private static boolean check(int version, byte[] data, int at, int length, boolean passThrough) {
    for (byte[] pdu : passThrough ? List.<byte[]>of() : Soundness.pdusOf(data, at, length)) {
      assertEquals(version, Pdu.version(pdu, 0));
      assertEquals(pdu.length, Pdu.length(pdu, 0));
    }
    assertFalse(length == 0, "an empty datagram");
    return true;
  }
}
