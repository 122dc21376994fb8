package dev.reckoner.dis;

/** Datagrams that were read together, side by side in one array. Reusable. */
public final class DatagramBatch {
  public static final int MAX_DATAGRAMS = 32;

  private static final int MAX_BYTES = 2 << 16;

  private final byte[] data = new byte[MAX_BYTES];
  private final int[] offsets = new int[MAX_DATAGRAMS + 1];
  private final long[] sources = new long[MAX_DATAGRAMS];
  private int size;

  /** Whether the batch must be emptied before it takes another datagram. */
  public boolean isFull() {
    return size == MAX_DATAGRAMS || offsets[size] > data.length / 2;
  }

  /** Makes room for a datagram, and returns the offset in {@link #data} to copy it to. */
  public int add(int length, long source) {
    sources[size] = source;
    offsets[size + 1] = offsets[size] + length;
    return offsets[size++];
  }

  /** Makes this a batch of one datagram, which it copies. */
  public DatagramBatch setOne(byte[] bytes, int at, int length, long source) {
    clear();
    System.arraycopy(bytes, at, data, add(length, source), length);
    return this;
  }

  public void clear() {
    size = 0;
  }

  public int size() {
    return size;
  }

  public byte[] data() {
    return data;
  }

  public int offset(int index) {
    return offsets[index];
  }

  public int length(int index) {
    return offsets[index + 1] - offsets[index];
  }

  public long source(int index) {
    return sources[index];
  }
}
