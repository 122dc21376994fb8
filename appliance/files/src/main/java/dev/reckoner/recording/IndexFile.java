package dev.reckoner.recording;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * What can be trusted of one segment's index. A missing or damaged one only has fewer entries.
 *
 * <pre>
 * file:  0 "RECKINDX" | 8 version | 12 segment's number | 16 segment's first time | 24 entries
 * entry: 0 last record's offset | 4 its time | 12 remark count | 16 place count, or -1
 *        20 remarks' offsets | CRC of all that | places | CRC of the places
 * </pre>
 */
final class IndexFile {
  static final int HEADER_BYTES = 24;

  /** An entry with no remarks and no places. */
  static final int ENTRY_BYTES = 28;

  private static final int FIELD_BYTES = 20;
  private static final int NO_PLACES = -1;
  private static final int MAX_PLACES = 1 << 22;
  private static final byte[] MAGIC = "RECKINDX".getBytes(US_ASCII);

  /**
   * Describes a segment up to and including one record.
   *
   * @param remarks the offsets of those since the entry before
   * @param end where this entry ends in the index
   */
  @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
  record Entry(int recordOffset, long epochNanos, int[] remarks, int placeCount, int end) {}

  final Segment segment;
  final List<Entry> entries = new ArrayList<>();

  /** Where the records that no entry describes start in the segment. */
  private int coveredBytes = PcapRecords.FILE_HEADER_BYTES;

  /** The bytes of an index that has just been rebuilt, and perhaps could not be saved. */
  private final byte @Nullable [] rebuilt;

  private interface Source {
    ByteBuffer read(int offset, int length) throws IOException;
  }

  /** Reads the index on the disk, or these bytes in its place. */
  IndexFile(Segment segment, byte @Nullable [] rebuilt) {
    this.segment = segment;
    this.rebuilt = rebuilt;
    try (SegmentReader records = new SegmentReader(segment)) {
      if (rebuilt != null) {
        readEntries(this::readRebuilt, rebuilt.length);
      } else if (Files.isRegularFile(segment.indexFile())) {
        try (RandomAccessFile file = open()) {
          readEntries((offset, length) -> read(file, offset, length), file.length());
        }
      }
      // After a power cut, an index can tell of records that never reached the disk.
      for (int last = entries.size() - 1; last >= 0; entries.remove(last--)) {
        Entry entry = entries.get(last);
        if (records.pick(entry.recordOffset) && records.epochNanos == entry.epochNanos) {
          coveredBytes = entry.recordOffset + records.bytes;
          break;
        }
      }
    } catch (IOException unreadable) {
      entries.clear();
    }
  }

  static byte[] header(Segment segment) {
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).put(MAGIC).putInt(Segment.VERSION);
    return header.putInt(segment.number()).putLong(segment.startEpochNanos()).array();
  }

  /** Whether a file, and not a link, is there and starts as this segment's index does. */
  static boolean isOwnedBy(Segment segment) throws IOException {
    if (!Files.isRegularFile(segment.indexFile(), NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(segment.indexFile())) {
      // A power cut can leave only a part of the header, or zeros.
      byte[] start = in.readNBytes(HEADER_BYTES);
      return Arrays.equals(start, Arrays.copyOf(header(segment), start.length))
          || Arrays.equals(start, new byte[start.length]);
    }
  }

  static int entryBytes(int remarks, int places) {
    return ENTRY_BYTES + remarks * Integer.BYTES + places * Long.BYTES;
  }

  static void putEntry(
      ByteBuffer into,
      int recordOffset,
      long epochNanos,
      IntArrayList remarks,
      @Nullable LongArrayList places) {
    int start = into.position();
    into.putInt(recordOffset).putLong(epochNanos).putInt(remarks.size());
    into.putInt(places == null ? NO_PLACES : places.size());
    remarks.forEachOrderedInt(into::putInt);
    into.putInt(crc(into, start, into.position()));
    start = into.position();
    for (int i = 0; places != null && i < places.size(); i++) {
      into.putLong(places.getLong(i));
    }
    into.putInt(crc(into, start, into.position()));
  }

  private static int crc(ByteBuffer bytes, int from, int until) {
    CRC32 crc = new CRC32();
    crc.update(bytes.slice(from, until - from));
    return (int) crc.getValue();
  }

  private static boolean endsInItsCrc(ByteBuffer bytes) {
    int end = bytes.capacity() - Integer.BYTES;
    return crc(bytes, 0, end) == bytes.getInt(end);
  }

  private void readEntries(Source source, long fileBytes) throws IOException {
    long size = Math.min(fileBytes, Segment.MAX_BYTES);
    if (size < HEADER_BYTES
        || !source.read(0, HEADER_BYTES).equals(ByteBuffer.wrap(header(segment)))) {
      return;
    }
    for (int at = HEADER_BYTES; at + ENTRY_BYTES <= size; ) {
      ByteBuffer fields = source.read(at, FIELD_BYTES);
      int remarkCount = fields.getInt(12);
      int placeCount = fields.getInt(16);
      if (remarkCount < 0
          || remarkCount > MAX_PLACES
          || placeCount < NO_PLACES
          || placeCount > MAX_PLACES) {
        return;
      }
      int end = at + entryBytes(remarkCount, Math.max(0, placeCount));
      if (end > size) {
        return;
      }
      ByteBuffer head = source.read(at, FIELD_BYTES + (remarkCount + 1) * Integer.BYTES);
      if (!endsInItsCrc(head)) {
        return;
      }
      int[] remarks = new int[remarkCount];
      head.position(FIELD_BYTES).asIntBuffer().get(remarks);
      entries.add(new Entry(head.getInt(0), head.getLong(4), remarks, placeCount, end));
      at = end;
    }
  }

  /** The entry's places, or null if it has none or they are damaged. */
  long @Nullable [] places(Entry entry) {
    if (entry.placeCount == NO_PLACES) {
      return null;
    }
    int length = entry.placeCount * Long.BYTES + Integer.BYTES;
    ByteBuffer bytes;
    if (rebuilt != null) {
      bytes = readRebuilt(entry.end - length, length);
    } else {
      try (RandomAccessFile file = open()) {
        bytes = read(file, entry.end - length, length);
      } catch (IOException deletedMeanwhile) {
        return null;
      }
    }
    long[] places = new long[entry.placeCount];
    bytes.asLongBuffer().get(places);
    return endsInItsCrc(bytes) ? places : null;
  }

  /** The offset of the last record that it describes, or 0. */
  int lastRecordOffset() {
    return entries.isEmpty() ? 0 : entries.get(entries.size() - 1).recordOffset;
  }

  /**
   * Whether it is missing, or stops further from its segment's end than a writer ever leaves it.
   */
  boolean needsRebuilding() {
    long uncoveredBytes = segment.file().toFile().length() - coveredBytes;
    return entries.isEmpty() || uncoveredBytes > 2L * IndexPlan.USUAL.entryEveryBytes();
  }

  private RandomAccessFile open() throws IOException {
    return new RandomAccessFile(segment.indexFile().toFile(), "r");
  }

  private ByteBuffer readRebuilt(int offset, int length) {
    return ByteBuffer.wrap(Arrays.copyOfRange(requireNonNull(rebuilt), offset, offset + length));
  }

  private static ByteBuffer read(RandomAccessFile file, int offset, int length) throws IOException {
    byte[] bytes = new byte[length];
    file.seek(offset);
    file.readFully(bytes);
    return ByteBuffer.wrap(bytes);
  }
}
