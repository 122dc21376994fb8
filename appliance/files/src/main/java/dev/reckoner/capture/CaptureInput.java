package dev.reckoner.capture;

import dev.reckoner.dis.Bytes;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** A sliding window over a capture's bytes, gunzipped if need be, in the file's byte order. */
final class CaptureInput implements Closeable {
  /** The most that can be in view at once: four times what Wireshark allows an Ethernet packet. */
  static final int WINDOW_BYTES = 1 << 20;

  /** Small enough that what was read is still in the cache when it is parsed. */
  private static final int READ_BYTES = 1 << 16;

  private static final byte[] GZIP_MAGIC = {0x1F, (byte) 0x8B};

  final byte[] data = new byte[WINDOW_BYTES];
  private final InputStream in;
  private int position;
  private int limit;
  private boolean littleEndian;
  private boolean ended;
  private boolean cutOff;

  CaptureInput(InputStream source) throws IOException {
    PushbackInputStream peekable =
        new PushbackInputStream(source, GZIP_MAGIC.length) {
          // GZIPInputStream looks for a further member only if this is positive. A pipe cannot say.
          @Override
          public int available() {
            return 1;
          }
        };
    byte[] magic = peekable.readNBytes(GZIP_MAGIC.length);
    peekable.unread(magic);
    in = Arrays.equals(magic, GZIP_MAGIC) ? new GZIPInputStream(peekable, READ_BYTES) : peekable;
  }

  /** Where the unread bytes start in {@link #data}. Only {@link #has} moves bytes about. */
  int position() {
    return position;
  }

  /** How many unread bytes are in view. */
  int inView() {
    return limit - position;
  }

  /** Brings that many unread bytes into view; false if the file ends first. */
  boolean has(int bytes) throws IOException {
    return limit - position >= bytes || refill(bytes);
  }

  /** As {@link #has}, for bytes that the format promises. */
  void require(int bytes) throws IOException {
    if (!has(bytes)) {
      throw new EOFException();
    }
  }

  /** Whether the file ends cleanly here. */
  boolean atEnd() throws IOException {
    return !has(1) && !cutOff;
  }

  /** Passes over any number of promised bytes. */
  void skip(int bytes) throws IOException {
    while (bytes > limit - position) {
      bytes -= limit - position;
      position = limit;
      require(1);
    }
    position += bytes;
  }

  /**
   * The error for zeros where a record should start. A power cut leaves a file that ends in zeros,
   * which counts as cut off.
   */
  IOException unexpectedZeros() throws IOException {
    for (; has(1); position++) {
      if (data[position] != 0) {
        return new IOException("a run of zeros where a packet should be");
      }
    }
    return new EOFException();
  }

  void setLittleEndian(boolean littleEndian) {
    this.littleEndian = littleEndian;
  }

  // These offsets count from the first unread byte.

  int bigEndianI32(int offset) {
    return Bytes.i32(data, position + offset);
  }

  int u8(int offset) {
    return Bytes.u8(data, position + offset);
  }

  int u16(int offset) {
    int value = Bytes.u16(data, position + offset);
    return littleEndian ? Character.reverseBytes((char) value) : value;
  }

  long u32(int offset) {
    int value = bigEndianI32(offset);
    return Integer.toUnsignedLong(littleEndian ? Integer.reverseBytes(value) : value);
  }

  long i64(int offset) {
    long value = Bytes.i64(data, position + offset);
    return littleEndian ? Long.reverseBytes(value) : value;
  }

  private boolean refill(int bytes) throws IOException {
    limit -= position;
    System.arraycopy(data, position, data, 0, limit);
    position = 0;
    try {
      while (limit < bytes && !ended) {
        int count = in.read(data, limit, Math.min(READ_BYTES, WINDOW_BYTES - limit));
        ended = count < 0;
        limit += Math.max(count, 0);
      }
    } catch (EOFException gzipCutOff) {
      ended = true;
      cutOff = true;
    }
    return limit >= bytes;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
