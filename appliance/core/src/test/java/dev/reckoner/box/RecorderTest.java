package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityStatePdu;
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
