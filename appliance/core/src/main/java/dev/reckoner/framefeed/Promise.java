package dev.reckoner.framefeed;

import dev.reckoner.frame.FrameFormat;

/**
 * The least size of a compact host's next frame. The host sleeps until that much has come, so a low
 * promise wakes it before the frame is whole, and a high one has to be kept with padding.
 */
final class Promise {
  private final int[] recentBytes = new int[6];
  private int next;

  /** Takes the size that a frame needed, and returns the second smallest of the last few. */
  int after(int neededBytes) {
    recentBytes[next] = neededBytes;
    next = (next + 1) % recentBytes.length;
    int least = Integer.MAX_VALUE;
    int second = Integer.MAX_VALUE;
    for (int bytes : recentBytes) {
      second = Math.min(second, Math.max(least, bytes));
      least = Math.min(least, bytes);
    }
    return Math.max(FrameFormat.HEADER_BYTES, second);
  }
}
