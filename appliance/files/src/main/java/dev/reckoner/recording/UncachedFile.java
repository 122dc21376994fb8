package dev.reckoner.recording;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A new file that grows at its end, and whose bulk goes past Linux's page cache. Filling that cache
 * takes the kernel about five times the CPU of a direct write, for data that is not read again.
 *
 * <p>A direct write must be of whole blocks. What is left over goes through the cache, and is
 * written again with the rest of its block.
 */
final class UncachedFile implements Closeable {
  private static final int BLOCK_BYTES = 1 << 12;
  private static final int STAGE_BYTES = 1 << 19;

  /** A direct write waits for the disk, which is not worth it for less than this. */
  private static final int LEAST_DIRECT_BYTES = 1 << 16;

  private final FileChannel cached;
  private final ByteBuffer stage;
  private @Nullable FileChannel direct;

  /** Where in the file the stage's first byte belongs. It is the start of a block. */
  private long stageAt;

  /** The stage is from {@link #newStage}, and can serve the next file once this one is closed. */
  UncachedFile(Path file, ByteBuffer stage) throws IOException {
    this.stage = stage.clear();
    cached = FileChannel.open(file, CREATE_NEW, WRITE);
    direct = openDirect(file);
  }

  static ByteBuffer newStage() {
    return ByteBuffer.allocateDirect(STAGE_BYTES + BLOCK_BYTES).alignedSlice(BLOCK_BYTES);
  }

  /** Null where the system has no direct writes. To name the option would fail the build. */
  private static @Nullable FileChannel openDirect(Path file) {
    if (!"Linux".equals(System.getProperty("os.name"))) {
      return null;
    }
    try {
      Object option =
          Class.forName("com.sun.nio.file.ExtendedOpenOption").getField("DIRECT").get(null);
      return FileChannel.open(file, WRITE, (OpenOption) option);
    } catch (IOException | ReflectiveOperationException | UnsupportedOperationException e) {
      return null;
    }
  }

  /** Takes all of the bytes. After a failure it can be called again with those that are left. */
  void append(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      // Flushing between two calls keeps a record from being cut at the end of a live file.
      if (bytes.remaining() > stage.remaining()) {
        flush();
      }
      int length = Math.min(bytes.remaining(), stage.remaining());
      stage.put(stage.position(), bytes, bytes.position(), length);
      stage.position(stage.position() + length);
      bytes.position(bytes.position() + length);
    }
  }

  /** Puts all that was appended in the file. After a failure it can be called again. */
  void flush() throws IOException {
    int filled = stage.position();
    int wholeBytes = filled - filled % BLOCK_BYTES;
    write(cached, writeDirect(wholeBytes) ? wholeBytes : 0, filled);
    stage.limit(filled).position(wholeBytes).compact();
    stageAt += wholeBytes;
  }

  private boolean writeDirect(int bytes) {
    if (direct == null || bytes < LEAST_DIRECT_BYTES) {
      return false;
    }
    try {
      write(direct, 0, bytes);
      return true;
    } catch (IOException e) {
      // The file system may want larger blocks. If the disk has failed, the cached write says so.
      IOUtils.closeQuietly(direct);
      direct = null;
      return false;
    }
  }

  private void write(FileChannel channel, int from, int until) throws IOException {
    ByteBuffer bytes = stage.duplicate().limit(until).position(from);
    while (bytes.hasRemaining()) {
      channel.write(bytes, stageAt + bytes.position());
    }
  }

  /** Returns once all that was flushed would survive a power cut. */
  void force() throws IOException {
    cached.force(false);
  }

  /** With what has yet to be flushed. */
  long length() {
    return stageAt + stage.position();
  }

  /** Only {@link #close} may follow. */
  void truncate(long length) throws IOException {
    cached.truncate(length);
  }

  @Override
  public void close() throws IOException {
    IOUtils.closeQuietly(direct);
    cached.close();
  }
}
