package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.testing.State;
import dev.reckoner.world.WorldSettings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecorderTest {
  private final Box box = new Box(new BoxSettings(WorldSettings.DEFAULT, 60, 1 << 20));
  private int sent;

  private void send(int datagrams) {
    for (int i = 0; i < datagrams; i++, sent++) {
      byte[] pdu = State.of(1).at(sent).bytes();
      box.receiveFromLan(pdu, 0, sent % 100 == 0 ? 100 : pdu.length, Rig.SOURCE, sent);
    }
  }

  @Test
  void largeBatchesFillNearlyAllOfItsSpace() {
    DatagramBatch batch = new DatagramBatch();
    for (int round = 0; round < 50; round++) {
      for (batch.clear(); !batch.isFull(); sent++) {
        byte[] pdu = State.numbered(State.other(Pdu.SIGNAL, 4000, "1:1:1"), sent);
        System.arraycopy(pdu, 0, batch.data(), batch.add(pdu.length, Rig.SOURCE), pdu.length);
      }
      box.receiveFromLan(batch, round);
    }
    List<byte[]> kept = new ArrayList<>();
    try (DatagramStream snapshot = box.recorder().snapshot(false)) {
      while (snapshot.next()) {
        kept.add(snapshot.copy());
      }
    }
    // One eighth is kept for rejected datagrams, and one is the page that is being filled.
    assertThat(kept.size() * 4000).isGreaterThan(730 << 10);
    for (int age = 1; age <= kept.size(); age++) {
      assertThat(kept.get(kept.size() - age))
          .isEqualTo(State.numbered(State.other(Pdu.SIGNAL, 4000, "1:1:1"), sent - age));
    }
  }

  @Test
  void aSnapshotStaysWholeWhileTheRecorderGoesRoundAgain() {
    send(20_000);
    try (DatagramStream snapshot = box.recorder().snapshot(false)) {
      send(20_000);
      List<Long> times = new ArrayList<>();
      while (snapshot.next()) {
        times.add(snapshot.timeNanos());
        assertThat(Bytes.f64(snapshot.data(), snapshot.offset() + EntityStatePdu.LOCATION + 8))
            .isEqualTo((double) snapshot.timeNanos());
      }
      assertThat(times).isSorted().doesNotHaveDuplicates().startsWith(0L, 100L);
      assertThat(times.subList(times.size() - 4000, times.size()))
          .startsWith(16_000L)
          .endsWith(19_999L);
    }
  }
}
