package dev.reckoner.box;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.math.Nanos;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The latest datagrams, and the latest rejected ones for longer, in fixed space. A snapshot shares
 * the recorder's pages instead of copying them, so taking one never holds up the box's thread.
 */
public final class Recorder {
  /** The share of the space that is kept for rejected datagrams. */
  private static final int REJECTED_SHARE = 8;

  // An entry is a batch: its time and count, each datagram's source and length, and then their
  // bytes.
  private static final int COUNT = 8;
  private static final int HEADER_BYTES = 10;
  private static final long LEFT_OUT = -1L >>> 16;

  /** Room for two of the largest datagrams. */
  private static final int PAGE_BYTES = 1 << 17;

  private final Ring recent;
  private final Ring rejected;
  private final DatagramBatch one = new DatagramBatch();

  Recorder(int bytes) {
    recent = new Ring(bytes - bytes / REJECTED_SHARE);
    rejected = new Ring(bytes / REJECTED_SHARE);
  }

  /**
   * Keeps a batch. Bit {@code i} of {@code rejectedBits} says that datagram {@code i} held a bad
   * PDU.
   */
  void record(DatagramBatch batch, int rejectedBits, long nowNanos) {
    if (Integer.bitCount(rejectedBits) < batch.size()) {
      recent.add(batch, rejectedBits, nowNanos);
    }
    for (int bits = rejectedBits; bits != 0; bits &= bits - 1) {
      int i = Integer.numberOfTrailingZeros(bits);
      rejected.add(
          one.setOne(
              batch.data(),
              batch.offset(i),
              batch.length(i),
              batch.source(i),
              batch.destination(i)),
          0,
          nowNanos);
    }
  }

  /**
   * The datagrams in time order, on the box's timeline. Any thread may read it, and must close it.
   */
  public DatagramStream snapshot(boolean rejectedOnly) {
    return new Snapshot(rejectedOnly ? new Ring(0).read() : recent.read(), rejected.read());
  }

  /** Entries, to which more are only ever added until the page is taken for new ones. */
  private static final class Page {
    final byte[] bytes = new byte[PAGE_BYTES];
    final AtomicInteger readers = new AtomicInteger();
    int used;
  }

  private static final class Ring {
    private final @Nullable Page[] pages;
    private int newest;

    Ring(int bytes) {
      pages = new Page[bytes == 0 ? 0 : Math.max(2, bytes / PAGE_BYTES)];
    }

    /**
     * A batch that does not fit what is left of a page is split, so that little space is wasted.
     */
    void add(DatagramBatch batch, int leftOutBits, long nowNanos) {
      int from = 0;
      while (pages.length > 0 && from < batch.size()) {
        Page page = pageWithRoom(entryBytes(batch, from, from + 1));
        int to = batch.size();
        while (page.used + entryBytes(batch, from, to) > PAGE_BYTES) {
          to--;
        }
        Bytes.putI64(page.bytes, page.used, nowNanos);
        Bytes.putU16(page.bytes, page.used + COUNT, to - from);
        int at = page.used + HEADER_BYTES;
        for (int i = from; i < to; i++, at += Long.BYTES) {
          long source = (leftOutBits >>> i & 1) != 0 ? LEFT_OUT : batch.source(i);
          Bytes.putI64(page.bytes, at, source << 16 | batch.length(i));
        }
        System.arraycopy(
            batch.data(),
            batch.offset(from),
            page.bytes,
            at,
            batch.offset(to) - batch.offset(from));
        page.used += entryBytes(batch, from, to);
        from = to;
      }
    }

    private static int entryBytes(DatagramBatch batch, int from, int to) {
      return HEADER_BYTES + (to - from) * Long.BYTES + batch.offset(to) - batch.offset(from);
    }

    private Page pageWithRoom(int bytes) {
      Page page = pages[newest];
      if (page != null && page.used + bytes <= PAGE_BYTES) {
        return page;
      }
      newest = (newest + 1) % pages.length;
      page = pages[newest];
      if (page == null || page.readers.get() > 0) {
        page = new Page();
        pages[newest] = page;
      }
      page.used = 0;
      return page;
    }

    Reader read() {
      Reader reader = new Reader();
      for (int age = 1; age <= pages.length; age++) {
        Page page = pages[(newest + age) % pages.length];
        if (page != null) {
          page.readers.incrementAndGet();
          reader.parts.add(new Part(page, page.used));
        }
      }
      return reader;
    }
  }

  /** A page, as far as it was filled when a snapshot was taken. */
  private record Part(Page page, int end) {}

  /** Steps through the datagrams of one ring, and lets each page go when it is done with it. */
  private static final class Reader {
    final ArrayDeque<Part> parts = new ArrayDeque<>();
    byte[] data = new byte[0];
    long timeNanos;
    long source;
    int offset;
    int length;
    private int listAt;
    private int listEnd;

    void next() {
      do {
        offset += length;
        length = 0;
        if (listAt == listEnd && !nextEntry()) {
          timeNanos = Nanos.NEVER;
          return;
        }
        source = Bytes.i64(data, listAt) >>> 16;
        length = Bytes.u16(data, listAt + 6);
        listAt += Long.BYTES;
      } while (source == LEFT_OUT);
    }

    private boolean nextEntry() {
      while (!parts.isEmpty() && offset == parts.element().end()) {
        letGo();
      }
      if (parts.isEmpty()) {
        return false;
      }
      data = parts.element().page().bytes;
      timeNanos = Bytes.i64(data, offset);
      listAt = offset + HEADER_BYTES;
      offset = listEnd = listAt + Bytes.u16(data, offset + COUNT) * Long.BYTES;
      return true;
    }

    void letGo() {
      parts.remove().page().readers.decrementAndGet();
      offset = 0;
    }
  }

  private static final class Snapshot implements DatagramStream {
    private final Reader first;
    private final Reader second;
    private Reader current;

    Snapshot(Reader first, Reader second) {
      this.first = first;
      this.second = second;
      second.next();
      current = first;
    }

    @Override
    public boolean next() {
      current.next();
      current = first.timeNanos <= second.timeNanos ? first : second;
      return current.timeNanos != Nanos.NEVER;
    }

    @Override
    public long timeNanos() {
      return current.timeNanos;
    }

    @Override
    public byte[] data() {
      return current.data;
    }

    @Override
    public int offset() {
      return current.offset;
    }

    @Override
    public int length() {
      return current.length;
    }

    @Override
    public long source() {
      return current.source;
    }

    @Override
    public void close() {
      for (Reader reader : List.of(first, second)) {
        while (!reader.parts.isEmpty()) {
          reader.letGo();
        }
      }
    }
  }
}
