package dev.reckoner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.math.Nanos;
import org.junit.jupiter.api.Test;

class ReadingShareTest {
  private static final long READ_NANOS = Nanos.MILLISECOND / 4;
  private static final long FRAME_NANOS = 5 * Nanos.MILLISECOND;

  private final ReadingShare share = new ReadingShare();
  private long nowNanos;

  /** With datagrams always waiting, the share of the time that goes to frames. */
  private double frameShareOver(double seconds) {
    long spanNanos = Nanos.ofSeconds(seconds);
    long framesNanos = 0;
    for (long endNanos = nowNanos + spanNanos; nowNanos < endNanos; ) {
      nowNanos += READ_NANOS;
      if (!share.readsOn(true, nowNanos)) {
        share.worked(nowNanos, FRAME_NANOS);
        nowNanos += FRAME_NANOS;
        framesNanos += FRAME_NANOS;
      }
    }
    return (double) framesNanos / spanNanos;
  }

  @Test
  void aBurstIsReadFirstButAFloodCannotStarveTheFrames() {
    assertThat(frameShareOver(1)).as("ten frames a second").isBetween(0.04, 0.07);
    frameShareOver(1);
    assertThat(frameShareOver(10)).isBetween(0.4, 0.5);
  }

  @Test
  void framesDoNotWaitWhenAllHasBeenRead() {
    frameShareOver(0.5);
    assertThat(share.readsOn(false, nowNanos)).isFalse();
  }
}
