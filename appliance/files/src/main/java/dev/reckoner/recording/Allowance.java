package dev.reckoner.recording;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The space of one box's finished segments and their indexes. Nothing else deletes a segment, and
 * this deletes only those that it was given.
 */
final class Allowance {
  /** Enough for the longest datagram and some remarks. */
  static final int MIN_SEGMENT_BYTES = 1 << 17;

  /** Wireshark opens this much in seconds, and FAT's limit of 4 GB is far off. */
  private static final int MAX_SEGMENT_BYTES = 1 << 27;

  /** Deleting the oldest segment costs no more than this share of the recording. */
  private static final int SEGMENTS_IN_A_CAP = 16;

  private final Path folder;
  private final long maxBytes;
  private final WhenFull whenFull;
  private final Deque<Kept> kept = new ArrayDeque<>();
  private long usedBytes;

  private record Kept(Segment segment, long bytes) {}

  Allowance(Path folder, long maxBytes, WhenFull whenFull) {
    this.folder = folder;
    this.maxBytes = maxBytes;
    this.whenFull = whenFull;
  }

  /** Counts a segment that is newer than all before it. */
  void add(Segment segment) {
    long bytes = segment.file().toFile().length() + segment.indexFile().toFile().length();
    kept.add(new Kept(segment, bytes));
    usedBytes += bytes;
  }

  long usedBytes() {
    return usedBytes;
  }

  boolean isFull() {
    return whenFull == WhenFull.STOP && maxBytes - usedBytes < MIN_SEGMENT_BYTES;
  }

  /** Makes room for one more segment, and returns how much it and its index may take. */
  int reserve() throws IOException {
    if (isFull()) {
      throw new RecordingFullException();
    }
    long share = Math.min(maxBytes, usedBytes + freeBytes()) / SEGMENTS_IN_A_CAP;
    long bytes = Math.max(MIN_SEGMENT_BYTES, Math.min(share, MAX_SEGMENT_BYTES));
    while (whenFull == WhenFull.DELETE_OLDEST && usedBytes + bytes > maxBytes) {
      deleteOldest();
    }
    return (int) Math.min(bytes, maxBytes - usedBytes);
  }

  /**
   * Called when a write has failed. Returns true if a full disk was the cause and the oldest
   * segment has gone. The newest stays, or a program that eats the disk would eat the whole
   * recording.
   */
  boolean relieveDisk() throws IOException {
    boolean helps = whenFull == WhenFull.DELETE_OLDEST && kept.size() > 1 && isDiskFull();
    if (helps) {
      deleteOldest();
    }
    return helps;
  }

  private boolean isDiskFull() throws IOException {
    return freeBytes() < 8L * MIN_SEGMENT_BYTES;
  }

  private long freeBytes() throws IOException {
    return Files.getFileStore(folder).getUsableSpace();
  }

  private void deleteOldest() throws IOException {
    Kept oldest = kept.element();
    Segment segment = oldest.segment;
    // The user may since have put another file in its place.
    if (Files.isRegularFile(segment.file(), NOFOLLOW_LINKS)
        && segment.equals(Segment.read(segment.file()))) {
      Files.delete(segment.file());
    }
    kept.remove();
    usedBytes -= oldest.bytes;
  }
}
