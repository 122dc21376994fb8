package dev.reckoner.record;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.Endpoint;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The datagrams that wait for the disk. The box's thread adds them without taking a lock, and what
 * does not fit is dropped and counted.
 *
 * <p>They lie in pages that are made only when the disk falls behind. The pages are outside the
 * heap, where the collector would stop the box's thread to copy them.
 */
final class Spool {
  /** Room for the largest batch. */
  private static final int PAGE_BYTES = 1 << 18;

  // An entry is a batch: these fields, then each datagram's source, length and destination, and
  // then their bytes.
  private static final int STAMP = 0;
  private static final int EPOCH = 8;
  private static final int DROPPED_BEFORE = 16;
  private static final int COUNT = 24;
  private static final int HEADER_BYTES = 32;
  private static final int LISTED_BYTES = 16;

  /** Wireshark decodes a datagram as DIS if either port is this one. */
  private static final long NO_DESTINATION = Endpoint.of(0, 3000);

  private static final class Page {
    final ByteBuffer bytes;
    volatile int used;
    volatile @Nullable Page next;

    Page(int capacity) {
      bytes = ByteBuffer.allocateDirect(capacity);
    }
  }

  private final Deque<Page> spares = new ConcurrentLinkedDeque<>();
  private final AtomicInteger pagesInUse = new AtomicInteger();
  private final AtomicLong unmarkedDrops = new AtomicLong();
  private volatile int maxPages;

  // Only the box's thread writes these.
  private final byte[] header = new byte[HEADER_BYTES + DatagramBatch.MAX_DATAGRAMS * LISTED_BYTES];
  private Page tail = new Page(0);
  private volatile long addedBytes;

  // Readers share these, under the spool's lock.
  private Page head = tail;
  private int headAt;
  private long takenBytes;

  void setCapacity(long bytes) {
    maxPages = (int) (bytes / PAGE_BYTES);
    spares.clear();
  }

  /** Returns false if there is no room. Only the box's thread may call. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // They have one writer.
  boolean add(DatagramBatch batch, long stampNanos, long epochNanos) {
    int count = batch.size();
    int listEnd = HEADER_BYTES + count * LISTED_BYTES;
    int entryBytes = listEnd + batch.offset(count);
    if (tail.used + entryBytes > tail.bytes.capacity() && !turnPage()) {
      unmarkedDrops.addAndGet(count);
      return false;
    }
    Bytes.putI64(header, STAMP, stampNanos);
    Bytes.putI64(header, EPOCH, epochNanos);
    Bytes.putI64(header, DROPPED_BEFORE, unmarkedDrops.getAndSet(0));
    Bytes.putI32(header, COUNT, count);
    for (int i = 0, at = HEADER_BYTES; i < count; i++, at += LISTED_BYTES) {
      Bytes.putI64(header, at, batch.source(i) << 16 | batch.length(i));
      Bytes.putI64(header, at + Long.BYTES, batch.destination(i));
    }
    tail.bytes.put(tail.used, header, 0, listEnd);
    tail.bytes.put(tail.used + listEnd, batch.data(), 0, batch.offset(count));
    tail.used += entryBytes;
    addedBytes += entryBytes;
    return true;
  }

  private boolean turnPage() {
    if (pagesInUse.get() >= maxPages) {
      return false;
    }
    pagesInUse.incrementAndGet();
    Page spare = spares.pollFirst();
    Page page = spare == null ? new Page(PAGE_BYTES) : spare;
    tail.next = page;
    tail = page;
    return true;
  }

  /** The place after the newest entry, which a {@link Reader} can be told to stop at. */
  long end() {
    return addedBytes;
  }

  /** The drops that no entry has come after, once all that came before them has been read. */
  synchronized long takeFinalDrops() {
    return takenBytes == addedBytes ? unmarkedDrops.getAndSet(0) : 0;
  }

  /** Moves whole entries from the oldest page, and returns how many bytes they take. */
  private synchronized int take(byte[] into, long end) {
    if (takenBytes >= end) {
      return 0;
    }
    if (headAt == head.used) {
      Page spent = head;
      head = requireNonNull(spent.next);
      headAt = 0;
      release(spent);
    }
    int length = (int) Math.min(head.used - headAt, end - takenBytes);
    head.bytes.get(headAt, into, 0, length);
    headAt += length;
    takenBytes += length;
    return length;
  }

  private void release(Page page) {
    if (page.bytes.capacity() > 0) {
      page.used = 0;
      page.next = null;
      spares.addFirst(page);
      pagesInUse.decrementAndGet();
    }
  }

  /** Takes datagrams out, oldest first. It holds none of the pages while its thread blocks. */
  final class Reader {
    final byte[] data = new byte[PAGE_BYTES];
    long stampNanos;
    long epochNanos;
    long source;
    long destination;
    int offset;
    int length;

    private int filled;
    private int listAt;
    private int listEnd;
    private long droppedBefore;

    /**
     * Moves to the next batch, unless this one has datagrams left. Returns false if there is none
     * before {@code end}.
     */
    boolean findBatch(long end) {
      if (listAt < listEnd) {
        return true;
      }
      int at = offset + length;
      if (at == filled) {
        filled = take(data, end);
        at = offset = length = 0;
        if (filled == 0) {
          return false;
        }
      }
      stampNanos = Bytes.i64(data, at + STAMP);
      epochNanos = Bytes.i64(data, at + EPOCH);
      droppedBefore += Bytes.i64(data, at + DROPPED_BEFORE);
      listAt = at + HEADER_BYTES;
      offset = listEnd = listAt + Bytes.i32(data, at + COUNT) * LISTED_BYTES;
      length = 0;
      return true;
    }

    /** How many datagrams were dropped just before this batch. Each is told of once. */
    long takeDrops() {
      long drops = droppedBefore;
      droppedBefore = 0;
      return drops;
    }

    /** Moves to the batch's next datagram, or returns false at its end. */
    boolean nextDatagram() {
      if (listAt == listEnd) {
        return false;
      }
      long listed = Bytes.i64(data, listAt);
      long sentTo = Bytes.i64(data, listAt + Long.BYTES);
      listAt += LISTED_BYTES;
      source = listed >>> 16;
      destination = sentTo == Endpoint.UNKNOWN ? NO_DESTINATION : sentTo;
      offset += length;
      length = (int) listed & 0xFFFF;
      return true;
    }
  }
}
