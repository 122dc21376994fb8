package dev.reckoner.recording;

import static dev.reckoner.recording.PcapRecords.HEADER_BYTES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;

/** Makes the entries of indexes from a recording's records, as they are written or read again. */
final class Indexer {
  private final IndexPlan plan;
  private final Sightings sightings;
  private final IntArrayList remarks = new IntArrayList();
  private final LongArrayList places = new LongArrayList();
  private ByteBuffer entry = ByteBuffer.allocate(0);
  private int segmentNumber;
  private int lastOffset;
  private long lastNanos;
  private long recordBytes;
  private long entryDueAtBytes;
  private long placesDueAtBytes;

  Indexer(IndexPlan plan) {
    this.plan = plan;
    sightings = new Sightings(new Trails(plan.datingStates()));
    entryDueAtBytes = placesDueAtBytes = plan.entryEveryBytes();
  }

  /** Learns what these segments leave live, or gives up if that takes reading more than so much. */
  void catchUp(List<Segment> earlier, long mostBytes, long nowNanos) {
    Checkpoint from = Checkpoint.latest(earlier, Long.MAX_VALUE);
    long bytes = -from.offset();
    for (Segment segment : earlier.subList(from.segment(), earlier.size())) {
      bytes += segment.file().toFile().length();
    }
    if (bytes > mostBytes) {
      sightings.missed(nowNanos);
      return;
    }
    try (RecordCursor cursor = new RecordCursor(earlier, from, new Troubles(0))) {
      while (cursor.next()) {
        if (!PcapRecords.isRemark(cursor.data, cursor.at)) {
          long nanos = PcapRecords.epochNanos(cursor.data, cursor.at);
          sightings.addDatagram(
              cursor.place,
              nanos,
              cursor.data,
              cursor.at + HEADER_BYTES,
              cursor.bytes - HEADER_BYTES);
        }
      }
    } catch (IOException e) {
      sightings.missed(nowNanos);
    }
    recordBytes = bytes;
  }

  void startSegment(Segment segment) {
    segmentNumber = segment.number();
    remarks.clear();
  }

  /** Takes the record at {@code at}, which is at this offset in its segment. */
  void add(int offset, long nanos, byte[] data, int at, int bytes) {
    lastOffset = offset;
    lastNanos = nanos;
    recordBytes += bytes;
    if (PcapRecords.isRemark(data, at)) {
      remarks.addInt(offset);
    } else {
      sightings.addDatagram(
          Places.of(segmentNumber, offset), nanos, data, at + HEADER_BYTES, bytes - HEADER_BYTES);
    }
  }

  boolean isEntryDue() {
    return recordBytes >= entryDueAtBytes;
  }

  /** An entry up to the last record, with places if they are due and take no more than so much. */
  ByteBuffer entry(int roomBytes) {
    boolean listed = false;
    if (recordBytes >= placesDueAtBytes && roomBytes > 0) {
      listed = sightings.sweep(lastNanos, places) && places.size() <= roomBytes / Long.BYTES;
      long spacingBytes = (long) places.size() * plan.recordBytesPerPlace();
      placesDueAtBytes = recordBytes + Math.max(plan.entryEveryBytes(), spacingBytes);
    }
    entryDueAtBytes = Math.min(recordBytes + plan.entryEveryBytes(), placesDueAtBytes);
    int bytes = IndexFile.entryBytes(remarks.size(), listed ? places.size() : 0);
    if (entry.capacity() < bytes) {
      entry = ByteBuffer.allocate(bytes + bytes / 4);
    }
    IndexFile.putEntry(entry.clear(), lastOffset, lastNanos, remarks, listed ? places : null);
    remarks.clear();
    return entry.flip();
  }
}
