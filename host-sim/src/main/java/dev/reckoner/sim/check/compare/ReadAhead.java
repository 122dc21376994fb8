package dev.reckoner.sim.check.compare;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.DatagramStream;
import java.util.function.Consumer;

/**
 * The same datagrams as another stream's, with notice of each batch before its first. Most of a
 * large comparison is spent waiting for entities to come from memory, and notice lets the models
 * wait for many at once.
 */
final class ReadAhead implements DatagramStream {
  private final DatagramStream stream;
  private final Consumer<DatagramBatch> onBatch;
  private final DatagramBatch batch = new DatagramBatch();
  private final long[] timesNanos = new long[DatagramBatch.MAX_DATAGRAMS];
  private int index;
  private boolean ended;

  ReadAhead(DatagramStream stream, Consumer<DatagramBatch> onBatch) {
    this.stream = stream;
    this.onBatch = onBatch;
  }

  @Override
  public boolean next() {
    if (++index >= batch.size()) {
      readBatch();
    }
    return index < batch.size();
  }

  private void readBatch() {
    batch.clear();
    index = 0;
    while (!ended && !batch.isFull()) {
      ended = !stream.next();
      if (!ended) {
        timesNanos[batch.size()] = stream.timeNanos();
        int at = batch.add(stream.length(), stream.source());
        System.arraycopy(stream.data(), stream.offset(), batch.data(), at, stream.length());
      }
    }
    onBatch.accept(batch);
  }

  @Override
  public long timeNanos() {
    return timesNanos[index];
  }

  @Override
  public byte[] data() {
    return batch.data();
  }

  @Override
  public int offset() {
    return batch.offset(index);
  }

  @Override
  public int length() {
    return batch.length(index);
  }

  @Override
  public long source() {
    return batch.source(index);
  }
}
