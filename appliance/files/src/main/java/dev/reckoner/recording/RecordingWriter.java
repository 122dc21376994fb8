package dev.reckoner.recording;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes a recording, for one thread that may block. After any IOException, close it; a new one
 * carries on in the same folder. Times are the box's clock, and may step.
 */
public final class RecordingWriter implements Closeable {
  public static final long MIN_CAP_BYTES = 2L * Allowance.MIN_SEGMENT_BYTES;

  private final Path folder;
  private final String box;
  private final Allowance allowance;
  private final FileChannel lock;
  private final FolderClock clock;
  private final byte[] buffer = new byte[1 << 18];
  private @Nullable Segment segment;
  private @Nullable FileChannel channel;
  private int number;
  private int filled;
  private long datagrams;
  private long datagramsSaved;
  private int roomBytes;

  /** The folder must exist. Only segments that carry this box's name are ever deleted. */
  public RecordingWriter(Path folder, String box, long maxBytes, WhenFull whenFull)
      throws IOException {
    this.folder = folder;
    this.box = box;
    allowance = new Allowance(folder, maxBytes, whenFull);
    lock = FileChannel.open(folder.resolve("reckoner.lock"), CREATE, WRITE, NOFOLLOW_LINKS);
    if (lock.tryLock() == null) {
      lock.close();
      throw new IOException("another box is recording into this folder");
    }
    Segment last = null;
    for (Path file : Segment.filesIn(folder)) {
      Segment found = Segment.read(file);
      if (found != null && found.hasItsName()) {
        last = found;
        number = found.number();
        if (found.box().equals(box)) {
          allowance.add(found);
        }
      }
    }
    long lastNanos = 0;
    if (last != null) {
      try (SegmentReader reader = new SegmentReader(last)) {
        while (reader.next()) {
          lastNanos = reader.epochNanos;
        }
      }
    }
    clock = new FolderClock(lastNanos);
  }

  /** Adds one datagram between two {@link dev.reckoner.dis.Endpoint}s. */
  public void write(long epochNanos, long source, long destination, byte[] data, int at, int length)
      throws IOException {
    long nanos = clock.timeOf(epochNanos);
    makeRoom(nanos, PcapRecords.HEADER_BYTES + length);
    PcapRecords.putHeaders(buffer, filled, nanos, source, destination, length);
    System.arraycopy(data, at, buffer, filled + PcapRecords.HEADER_BYTES, length);
    filled += PcapRecords.HEADER_BYTES + length;
    datagrams++;
  }

  public void mark(long epochNanos, String text) throws IOException {
    add(new Remark(clock.timeOf(epochNanos), Remark.BOOKMARK, 0, text));
  }

  /** Says that so many datagrams before this time are missing. */
  public void lost(long epochNanos, long datagrams, String why) throws IOException {
    add(new Remark(clock.timeOf(epochNanos), Remark.LOST, datagrams, why));
  }

  /** What this box's segments and indexes take. */
  public long usedBytes() throws IOException {
    return allowance.usedBytes() + (channel == null ? 0 : channel.position());
  }

  /** How many of this writer's datagrams are known to be on the disk. */
  public long datagramsSaved() {
    return datagramsSaved;
  }

  private void add(Remark remark) throws IOException {
    byte[] record = remark.toRecord();
    makeRoom(remark.epochNanos(), record.length);
    System.arraycopy(record, 0, buffer, filled, record.length);
    filled += record.length;
  }

  private void makeRoom(long nanos, int bytes) throws IOException {
    if (bytes > roomBytes) {
      finish();
      roomBytes = allowance.reserve() - PcapRecords.FILE_HEADER_BYTES;
      segment = Segment.named(folder, ++number, box, nanos);
      channel = FileChannel.open(segment.file(), CREATE_NEW, WRITE);
      channel.write(ByteBuffer.wrap(PcapRecords.fileHeader()));
      add(segment.heading());
    }
    if (filled + bytes > buffer.length) {
      flush();
    }
    roomBytes -= bytes;
  }

  private void flush() throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(buffer, 0, filled);
    filled = 0;
    while (channel != null && bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  /** Returns once all that has been written would survive a power cut. */
  public void sync() throws IOException {
    flush();
    if (channel != null) {
      channel.force(false);
      datagramsSaved = datagrams;
    }
  }

  private void finish() throws IOException {
    if (channel != null && segment != null) {
      try (FileChannel closing = channel) {
        flush();
        closing.force(false);
        datagramsSaved = datagrams;
      } finally {
        channel = null;
      }
      allowance.add(segment);
    }
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      finish();
    }
  }
}
