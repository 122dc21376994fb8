package dev.reckoner.record;

import java.io.Closeable;
import java.io.IOException;

/** An open recording. Any call may block for ever, and after one has failed it is only closed. */
interface Disk extends Closeable {
  /** Opens one. The message of a failure is what the user is told. */
  @FunctionalInterface
  interface Opener {
    Disk open() throws IOException;
  }

  /** The recording's size, and how much more both its cap and the disk have room for. */
  record Space(long usedBytes, long roomBytes) {
    static final Space UNKNOWN = new Space(0, 0);
  }

  /** Fails if nothing more should be written, as when the disk has been unmounted. */
  Space check() throws IOException;

  void write(long epochNanos, long source, long destination, byte[] data, int at, int length)
      throws IOException;

  void mark(long epochNanos, String text) throws IOException;

  void lost(long epochNanos, long datagrams, String why) throws IOException;

  void sync() throws IOException;

  /** How many of the datagrams that were written would outlast a power cut. It never blocks. */
  long datagramsSaved();
}
