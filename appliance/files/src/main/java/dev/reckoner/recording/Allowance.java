package dev.reckoner.recording;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;

/**
 * The space of one box's finished segments and their indexes. Nothing else deletes a segment, and
 * this deletes only those that it was given.
 */
final class Allowance {
  /** Enough for the longest datagram and some remarks. */
  static final int MIN_SEGMENT_BYTES = 1 << 17;

  /** Deleting the oldest segment costs no more than this share of the recording. */
  private static final int SEGMENTS_IN_A_CAP = 16;

  private final LongSupplier freeBytes;
  private final long maxBytes;
  private final WhenFull whenFull;
  private final Deque<Kept> kept = new ArrayDeque<>();
  private long usedBytes;

  private record Kept(Segment segment, long bytes) {}

  Allowance(long maxBytes, WhenFull whenFull, LongSupplier freeBytes) {
    if (maxBytes < RecordingWriter.MIN_CAP_BYTES) {
      throw new IllegalArgumentException("a cap of " + maxBytes + " bytes is too small");
    }
    this.freeBytes = freeBytes;
    this.maxBytes = maxBytes;
    this.whenFull = whenFull;
  }

  /** Counts a segment that is newer than all before it. */
  void add(Segment segment) {
    long bytes = segment.file().toFile().length();
    long indexBytes = segment.indexFile().toFile().length();
    // A reader may rebuild a missing index at any time.
    bytes += indexBytes > 0 ? indexBytes : bytes / 16;
    kept.add(new Kept(segment, bytes));
    usedBytes += bytes;
  }

  long usedBytes() {
    return usedBytes;
  }

  /** Whether the recording must stop, once it has taken so much more. */
  boolean isFull(long moreBytes) {
    return whenFull == WhenFull.STOP && maxBytes - usedBytes - moreBytes < MIN_SEGMENT_BYTES;
  }

  /** Makes room for one more segment, and returns how much it and its index may take. */
  int reserve() throws IOException {
    long share = Math.min(maxBytes, usedBytes + freeBytes.getAsLong()) / SEGMENTS_IN_A_CAP;
    long bytes = Math.max(MIN_SEGMENT_BYTES, Math.min(share, Segment.MAX_BYTES));
    while (whenFull == WhenFull.DELETE_OLDEST && usedBytes + bytes > maxBytes) {
      deleteOldest();
    }
    relieveDisk(bytes);
    return (int) Math.min(bytes, maxBytes - usedBytes);
  }

  /**
   * Lets the oldest segments go, if the user chose so, until the disk has this much free. Returns
   * whether any went. The newest stays, or a program that eats the disk would eat them all.
   */
  boolean relieveDisk(long bytes) throws IOException {
    int before = kept.size();
    // Asked once, as some file systems are slow to count what has been deleted.
    long targetBytes = usedBytes + freeBytes.getAsLong() - bytes;
    while (whenFull == WhenFull.DELETE_OLDEST && kept.size() > 1 && usedBytes > targetBytes) {
      deleteOldest();
    }
    return kept.size() < before;
  }

  private void deleteOldest() throws IOException {
    Kept oldest = kept.element();
    Segment segment = oldest.segment;
    if (IndexFile.isOwnedBy(segment)) {
      Files.deleteIfExists(segment.indexFile());
    }
    // The user may since have put another file in its place.
    if (Files.isRegularFile(segment.file(), NOFOLLOW_LINKS)
        && segment.equals(Segment.read(segment.file()))) {
      Files.delete(segment.file());
    }
    kept.remove();
    usedBytes -= oldest.bytes;
  }
}
