package dev.reckoner.recording;

import static dev.reckoner.recording.PcapRecords.HEADER_BYTES;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a recording, for one thread that may block. After any IOException, close it; a new one
 * carries on in the same folder. Times are the box's clock, and may step.
 */
public final class RecordingWriter implements Closeable {
  public static final long MIN_CAP_BYTES = 2L * Allowance.MIN_SEGMENT_BYTES;

  /** With the index's tables at their caps. Ten thousand entities take about a tenth of it. */
  public static final long MAX_HEAP_BYTES = 56 << 20;

  /** Larger writes cost the kernel more for each byte, as they leave the processor's cache. */
  private static final int WRITE_BYTES = 1 << 16;

  /** Kept free in each segment for the remarks and entries that end it. */
  private static final int ENDING_BYTES = 1024;

  /**
   * Nothing is recorded while a new writer reads the old segments, so it reads no more than this.
   */
  private static final long CATCH_UP_BYTES = 1 << 28;

  private final Path folder;
  private final String box;
  private final Allowance allowance;
  private final FileChannel lock;
  private final FolderClock clock;
  private final Indexer indexer;
  private final byte[] buffer = new byte[WRITE_BYTES + PcapRecords.MAX_BYTES];
  private final ByteBuffer unwritten = ByteBuffer.wrap(buffer);
  private final ByteBuffer stage = UncachedFile.newStage();

  /** What was in the folder, until the first segment is started. */
  private List<Segment> earlier;

  private @Nullable OpenSegment open;
  private int number;
  private int filled;
  private int offset;
  private int roomBytes;
  private long lastNanos;
  private long toldAheadNanos;
  private long datagrams;
  private long datagramsSaved;
  private boolean ended;

  /** The folder must exist. Only segments that carry this box's name are counted and deleted. */
  public RecordingWriter(Path folder, String box, long maxBytes, WhenFull whenFull)
      throws IOException {
    this(folder, box, maxBytes, whenFull, 0);
  }

  /** The same, deleting the oldest as if the disk were full once only the reserve is free. */
  public RecordingWriter(
      Path folder, String box, long maxBytes, WhenFull whenFull, long reserveBytes)
      throws IOException {
    this(
        folder,
        box,
        new Allowance(maxBytes, whenFull, () -> freeBytes(folder.toFile()) - reserveBytes),
        IndexPlan.USUAL);
  }

  RecordingWriter(Path folder, String box, Allowance allowance, IndexPlan plan) throws IOException {
    this.folder = folder;
    this.box = Remark.shortened(box, 255);
    this.allowance = allowance;
    indexer = new Indexer(plan);
    lock = FileChannel.open(folder.resolve("reckoner.lock"), CREATE, WRITE, NOFOLLOW_LINKS);
    try {
      takeLock();
      earlier = Segment.allIn(folder, lookAlike -> {});
      clock = new FolderClock(earlier.isEmpty() ? 0 : mend(earlier.get(earlier.size() - 1)));
      for (Segment segment : earlier) {
        number = Math.max(number, segment.number());
        if (isOwn(segment)) {
          allowance.add(segment);
        }
      }
      if (allowance.isFull(0)) {
        throw new RecordingFullException();
      }
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** A file system that cannot say is taken to have room. */
  private static long freeBytes(File folder) {
    return folder.getTotalSpace() == 0 ? Long.MAX_VALUE / 2 : folder.getUsableSpace();
  }

  private void takeLock() throws IOException {
    try {
      if (lock.tryLock() == null) {
        throw new IOException("another box is recording into this folder; give each its own");
      }
    } catch (OverlappingFileLockException e) {
      throw new IOException("this folder is still being recorded into", e);
    }
  }

  private boolean isOwn(Segment segment) {
    return segment.box().equals(box) && Files.isRegularFile(segment.file(), NOFOLLOW_LINKS);
  }

  /** Cuts off a torn end, which Wireshark would complain of, and returns the last record's time. */
  private long mend(Segment last) throws IOException {
    try (SegmentReader records = new SegmentReader(last)) {
      records.moveAfter(new IndexFile(last, null).lastRecordOffset());
      while (records.next()) {
        // Only the last one matters.
      }
      if (records.endsTorn() && isOwn(last) && Files.isWritable(last.file())) {
        try (FileChannel file = FileChannel.open(last.file(), WRITE, NOFOLLOW_LINKS)) {
          file.truncate(records.soundUntil());
        }
      }
      return records.epochNanos;
    }
  }

  /** Adds one datagram between two {@link dev.reckoner.dis.Endpoint}s. */
  public void write(long epochNanos, long source, long destination, byte[] data, int at, int length)
      throws IOException {
    try {
      long nanos = clock.timeOf(epochNanos);
      if (clock.aheadNanos() != toldAheadNanos) {
        toldAheadNanos = clock.aheadNanos();
        add(
            new Remark(
                nanos, Remark.CLOCK, toldAheadNanos, "nanoseconds ahead of the box's clock"));
      }
      makeRoom(nanos, HEADER_BYTES + length);
      PcapRecords.putHeaders(buffer, filled, nanos, source, destination, length);
      System.arraycopy(data, at, buffer, filled + HEADER_BYTES, length);
      datagrams++;
      added(nanos, HEADER_BYTES + length);
    } catch (IOException e) {
      throw failed(e);
    }
  }

  /** Leaves a bookmark, with up to a thousand characters of the text. */
  public void mark(long epochNanos, String text) throws IOException {
    remark(epochNanos, Remark.BOOKMARK, 0, text);
  }

  /** Says that so many datagrams are missing here. */
  public void lost(long epochNanos, long datagrams, String why) throws IOException {
    remark(epochNanos, Remark.LOST, datagrams, why);
  }

  private void remark(long epochNanos, String kind, long count, String text) throws IOException {
    try {
      add(new Remark(clock.timeOfRemark(epochNanos), kind, count, text));
    } catch (IOException e) {
      throw failed(e);
    }
  }

  /** Returns once all that has been written would survive a power cut. */
  public void sync() throws IOException {
    try {
      requireUsable();
      if (open != null) {
        save(open);
      }
    } catch (IOException e) {
      throw failed(e);
    }
  }

  /** What this box's segments and indexes take. */
  public long usedBytes() {
    return allowance.usedBytes() + (open == null ? 0 : open.writtenBytes());
  }

  /** How many of this writer's datagrams are on the disk. After a failure, no others are. */
  public long datagramsSaved() {
    return datagramsSaved;
  }

  private void add(Remark remark) throws IOException {
    byte[] record = remark.toRecord();
    makeRoom(remark.epochNanos(), record.length + Integer.BYTES);
    put(remark.epochNanos(), record);
  }

  private void put(long nanos, byte[] remark) throws IOException {
    System.arraycopy(remark, 0, buffer, filled, remark.length);
    roomBytes -= Integer.BYTES;
    added(nanos, remark.length);
  }

  private void added(long nanos, int bytes) throws IOException {
    indexer.add(offset, nanos, buffer, filled, bytes);
    lastNanos = nanos;
    filled += bytes;
    offset += bytes;
    roomBytes -= bytes;
    if (filled >= WRITE_BYTES) {
      flush(requireNonNull(open));
    }
  }

  private void makeRoom(long nanos, int bytes) throws IOException {
    if (indexer.isEntryDue() && roomBytes > 0) {
      writeEntry(requireNonNull(open), roomBytes);
    }
    if (bytes > roomBytes) {
      requireUsable();
      finishSegment(true);
      startSegment(nanos);
    }
  }

  private void writeEntry(OpenSegment files, int placeBytes) throws IOException {
    flush(files);
    ByteBuffer entry = indexer.entry(placeBytes);
    roomBytes -= entry.remaining();
    files.writeIndex(entry);
  }

  private void startSegment(long nanos) throws IOException {
    roomBytes = allowance.reserve() - ENDING_BYTES;
    Segment segment;
    do {
      segment = Segment.named(folder, ++number, box, nanos);
    } while (Files.exists(segment.file(), NOFOLLOW_LINKS)
        || Files.exists(segment.indexFile(), NOFOLLOW_LINKS));
    OpenSegment files = new OpenSegment(segment, allowance, stage);
    open = files;
    files.writeIndex(ByteBuffer.wrap(IndexFile.header(segment)));
    filled = offset = PcapRecords.FILE_HEADER_BYTES;
    System.arraycopy(PcapRecords.fileHeader(), 0, buffer, 0, filled);
    indexer.startSegment(segment);
    put(nanos, segment.heading().toRecord());
    writeEntry(files, 0);
    if (!earlier.isEmpty()) {
      indexer.catchUp(earlier, CATCH_UP_BYTES, nanos);
      earlier = List.of();
      put(nanos, new Remark(nanos, Remark.RESTART, 0, "the recording started again").toRecord());
    }
  }

  private void finishSegment(boolean moreFollows) throws IOException {
    OpenSegment files = open;
    if (files == null) {
      return;
    }
    boolean full = moreFollows && allowance.isFull(files.writtenBytes() + filled + ENDING_BYTES);
    if (full) {
      put(
          lastNanos,
          new Remark(lastNanos, Remark.FULL, 0, "the recording reached its cap").toRecord());
    }
    writeEntry(files, 0);
    save(files);
    files.close();
    open = null;
    allowance.add(files.segment);
    if (full) {
      throw new RecordingFullException();
    }
  }

  private void flush(OpenSegment files) throws IOException {
    files.writeRecords(unwritten.clear().limit(filled));
    filled = 0;
  }

  private void save(OpenSegment files) throws IOException {
    flush(files);
    files.save();
    datagramsSaved = datagrams;
  }

  private void requireUsable() throws IOException {
    if (ended) {
      throw new IOException("this writer has failed or been closed");
    }
  }

  private IOException failed(IOException cause) {
    ended = true;
    roomBytes = 0;
    if (open != null) {
      open.abandon();
      open = null;
    }
    return cause;
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      try {
        finishSegment(false);
      } catch (IOException e) {
        throw failed(e);
      }
      ended = true;
      roomBytes = 0;
    }
  }
}
