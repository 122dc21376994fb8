package dev.reckoner.sim.faults;

import dev.reckoner.dis.DatagramStream;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.LongArrayList;

/** Datagrams kept in memory, to be played once. */
final class Recording implements DatagramStream {
  private final List<byte[]> datagrams = new ArrayList<>();
  private final LongArrayList timesNanos = new LongArrayList();
  private final LongArrayList sources = new LongArrayList();
  private int current = -1;

  void add(byte[] datagram, long source, long nanos) {
    datagrams.add(datagram);
    sources.addLong(source);
    timesNanos.addLong(nanos);
  }

  @Override
  public boolean next() {
    return ++current < datagrams.size();
  }

  @Override
  public long timeNanos() {
    return timesNanos.getLong(current);
  }

  @Override
  public byte[] data() {
    return datagrams.get(current);
  }

  @Override
  public int offset() {
    return 0;
  }

  @Override
  public int length() {
    return data().length;
  }

  @Override
  public long source() {
    return sources.getLong(current);
  }
}
