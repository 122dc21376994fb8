package dev.reckoner.recording;

import java.io.IOException;
import java.io.InputStream;

/** The records of a {@link RecordCursor} as one pcap. */
final class PcapStream extends InputStream {
  private final RecordCursor cursor;
  private byte[] data = PcapRecords.fileHeader();
  private int at;
  private int end = data.length;

  PcapStream(RecordCursor cursor) {
    this.cursor = cursor;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (at == end) {
      if (!cursor.next()) {
        return -1;
      }
      data = cursor.data;
      at = cursor.at;
      end = at + cursor.bytes;
    }
    int count = Math.min(length, end - at);
    System.arraycopy(data, at, into, offset, count);
    at += count;
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public void close() throws IOException {
    cursor.close();
  }
}
