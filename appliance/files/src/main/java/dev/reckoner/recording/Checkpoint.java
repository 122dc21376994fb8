package dev.reckoner.recording;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A point from which a recording can be read, and the earlier PDUs that still matter there.
 *
 * @param segment a position in the list of segments, as is the segment of each place
 * @param offset that of the last record which the places stand for, or 0 at a segment's start
 * @param places in order
 */
@SuppressWarnings("ArrayRecordComponent") // Checkpoints are never compared.
record Checkpoint(int segment, int offset, long[] places) {
  static final Checkpoint START = new Checkpoint(0, 0, new long[0]);

  /** The last one before this time that the indexes on the disk hold. */
  static Checkpoint latest(List<Segment> segments, long epochNanos) {
    for (int i = segments.size() - 1; i >= 0; i--) {
      if (segments.get(i).startEpochNanos() < epochNanos) {
        Checkpoint found = latest(segments, i, new IndexFile(segments.get(i), null), epochNanos);
        if (found != null) {
          return found;
        }
      }
    }
    return START;
  }

  /** The last one before this time in one segment's index, or null. */
  static @Nullable Checkpoint latest(
      List<Segment> segments, int segment, IndexFile index, long epochNanos) {
    for (int i = index.entries.size() - 1; i >= 0; i--) {
      IndexFile.Entry entry = index.entries.get(i);
      long[] places = entry.epochNanos() < epochNanos ? index.places(entry) : null;
      if (places != null) {
        long[] found = locate(places, segments.subList(0, segment + 1));
        return new Checkpoint(segment, entry.recordOffset(), found);
      }
    }
    return null;
  }

  /** Leaves out the places in segments that have gone, as a whole reading would. */
  private static long[] locate(long[] places, List<Segment> segments) {
    Map<Integer, Integer> positions = new HashMap<>();
    for (int i = 0; i < segments.size(); i++) {
      positions.put(Places.segment(Places.of(segments.get(i).number(), 0)), i);
    }
    int count = 0;
    for (long place : places) {
      Integer position = positions.get(Places.segment(place));
      if (position != null) {
        places[count++] = Places.of(position, Places.recordOffset(place)) + Places.pduOffset(place);
      }
    }
    Arrays.sort(places, 0, count);
    return Arrays.copyOf(places, count);
  }
}
