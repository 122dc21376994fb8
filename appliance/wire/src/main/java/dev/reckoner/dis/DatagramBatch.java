package dev.reckoner.dis;

/** Datagrams that were read together, side by side in one array. Reusable. */
public final class DatagramBatch {
  public static final int MAX_DATAGRAMS = 32;

  private static final int MAX_BYTES = 2 << 16;

  private final byte[] data = new byte[MAX_BYTES];
  private final int[] offsets = new int[MAX_DATAGRAMS + 1];
  private final long[] sources = new long[MAX_DATAGRAMS];
  private final long[] destinations = new long[MAX_DATAGRAMS];
  private int size;

  /** Whether the batch must be emptied before it takes another datagram. */
  public boolean isFull() {
    return size == MAX_DATAGRAMS || offsets[size] > data.length / 2;
  }

  /** Makes room for a datagram, and returns the offset in {@link #data} to copy it to. */
  public int add(int length, long source, long destination) {
    sources[size] = source;
    destinations[size] = destination;
    offsets[size + 1] = offsets[size] + length;
    return offsets[size++];
  }

  /** The same where the destination is not known. */
  public int add(int length, long source) {
    return add(length, source, Endpoint.UNKNOWN);
  }

  /** Makes this a batch of one datagram, which it copies. */
  public DatagramBatch setOne(byte[] bytes, int at, int length, long source, long destination) {
    clear();
    System.arraycopy(bytes, at, data, add(length, source, destination), length);
    return this;
  }

  /** Takes back the datagram that was added last. */
  public void removeLast() {
    size--;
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

  /** Where it was sent to, or {@link Endpoint#UNKNOWN}. */
  public long destination(int index) {
    return destinations[index];
  }
}
