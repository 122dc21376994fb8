package dev.reckoner.record;

/** Keeps nothing. The warm-up records to it. */
final class NoDisk implements Disk {
  private long datagrams;

  @Override
  public Space check() {
    return Space.UNKNOWN;
  }

  @Override
  public void write(
      long epochNanos, long source, long destination, byte[] data, int at, int length) {
    datagrams++;
  }

  @Override
  public void mark(long epochNanos, String text) {}

  @Override
  public void lost(long epochNanos, long count, String why) {}

  @Override
  public void sync() {}

  @Override
  public long datagramsSaved() {
    return datagrams;
  }

  @Override
  public void close() {}
}
