package dev.reckoner.recording;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.agrona.collections.LongArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the index keeps, and what it does past its caps. */
class IndexCostTest {
  private static final byte[] STOP_ALL =
      State.other(Pdu.STOP_FREEZE, 40, "9:9:0", "65535:65535:65535");

  private final Sightings sightings = new Sightings(new Trails(0));
  private final LongArrayList places = new LongArrayList();

  private void add(double seconds, byte[] pdu) {
    sightings.addDatagram(0, Nanos.ofSeconds(seconds), pdu, 0, pdu.length);
  }

  private boolean isSureAt(double seconds) {
    return sightings.sweep(Nanos.ofSeconds(seconds), places);
  }

  @Test
  void anHourOfFrozenStatesUnderAHoldTakesAFewPlaces() {
    add(0, State.of(1).bytes());
    add(0.5, STOP_ALL);
    for (int second = 1; second < 3500; second++) {
      add(second, State.of(1).appearance(EntityStatePdu.FROZEN).bytes());
      add(second, STOP_ALL);
    }

    assertThat(isSureAt(3500)).isTrue();
    assertThat(places).hasSizeBetween(3, 6);
  }

  @Test
  void whatHasEndedIsForgotten() {
    add(0, State.of(1).bytes());
    add(0, State.of(2).bytes());
    add(1, State.of(2).deactivated().bytes());

    isSureAt(3);
    assertThat(places).hasSize(1);
    isSureAt(151);
    assertThat(places).isEmpty();
  }

  @Test
  void afterTooManyEntitiesThereIsNoCheckpointUntilTheyMustHaveEnded() {
    byte[] pdu = State.of(1).bytes();
    for (int i = 0; i < Trails.MAX_TRAILS + 1000; i++) {
      Pdu.putEntityId(pdu, EntityStatePdu.ID, EntityKey.of(1, 1, 1 + i / 1000, i % 1000));
      add(0, pdu);
    }

    assertThat(isSureAt(144)).isFalse();
    assertThat(places).hasSizeLessThan(2000);
    assertThat(isSureAt(151)).isTrue();
  }

  @Test
  void whatKeepsAForgottenEntityAlivePutsOffTheNextCheckpoint() {
    sightings.missed(0);
    add(3700, State.of(1).asUpdate());
    assertThat(isSureAt(3800)).isFalse();

    add(3840, STOP_ALL);
    assertThat(isSureAt(7500)).isFalse();
    assertThat(isSureAt(7600)).isTrue();
  }

  @Test
  void afterTooManyStopsThereIsNoCheckpointUntilTheirHoldsMustHaveEnded() {
    add(0, State.of(1).bytes());
    for (int i = 0; i < Trails.MAX_ORDERS; i++) {
      add(1, STOP_ALL);
      add(1, State.other(Pdu.START_RESUME, 40, "9:9:0", "1:1:1"));
    }

    assertThat(isSureAt(3700)).isFalse();
    assertThat(isSureAt(3760)).isTrue();
  }

  @Test
  void aDatagramMakesNoGarbage(@TempDir Path folder) throws IOException {
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    byte[] pdu = State.of(1).bytes();
    int datagrams = 100_000;
    long beforeBytes = 0;
    try (RecordingWriter writer = new RecordingWriter(folder, "box", 1L << 32, WhenFull.STOP)) {
      for (int i = -datagrams; i < datagrams; i++) {
        beforeBytes = i == 0 ? thread.getCurrentThreadAllocatedBytes() : beforeBytes;
        Pdu.putEntityId(pdu, EntityStatePdu.ID, EntityKey.of(1, 1, 1, Math.floorMod(i, 100)));
        writer.write(Folders.nanos(i), Folders.SENDER, Folders.GROUP, pdu, 0, pdu.length);
      }

      // The smallest object takes 16 bytes.
      assertThat(thread.getCurrentThreadAllocatedBytes() - beforeBytes).isLessThan(datagrams);
    }
  }
}
