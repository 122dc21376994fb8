package dev.reckoner.dis;

/**
 * The Entity State Update PDU, a short form that changes part of the last Entity State.
 *
 * <pre>
 * 12 ID | 19 record count | 20 velocity | 32 location | 56 orientation | 68 appearance | 72 records
 * </pre>
 */
public final class EntityStateUpdatePdu {
  public static final int BYTES = 72;
  public static final int APPEARANCE = 68;

  private static final int VELOCITY = 20;

  private EntityStateUpdatePdu() {}

  /**
   * Lays the update over {@code state}, an Entity State at offset 0 with room for every record.
   * Records that the update does not name stay.
   */
  public static void merge(byte[] data, int at, byte[] state) {
    Pdu.putTimestamp(state, 0, Pdu.timestamp(data, at));
    // Velocity, location, orientation and appearance lie in the same order in both.
    System.arraycopy(data, at + VELOCITY, state, EntityStatePdu.VELOCITY, BYTES - VELOCITY);
    int count = EntityStatePdu.recordCount(state, 0);
    int previous = -1;
    for (int i = 0; i < EntityStatePdu.recordCount(data, at); i++) {
      int record = at + BYTES + i * VariableRecord.BYTES;
      int index = find(data, record, state, count, previous + 1);
      if (index < EntityStatePdu.MAX_RECORDS) {
        System.arraycopy(
            data, record, state, EntityStatePdu.recordOffset(index), VariableRecord.BYTES);
        count = Math.max(count, index + 1);
        previous = index;
      }
    }
    state[EntityStatePdu.RECORD_COUNT] = (byte) count;
  }

  /**
   * The index of the record that this one replaces, or {@code count} if it is new. Parts are known
   * by their type or station; records of other kinds replace their like in order.
   */
  private static int find(byte[] data, int record, byte[] state, int count, int from) {
    int kind = VariableRecord.kind(data, record);
    boolean isPart = kind <= VariableRecord.ATTACHED;
    for (int step = 0; step < (isPart ? count : count - from); step++) {
      int index = (from + step) % count;
      int old = EntityStatePdu.recordOffset(index);
      if (VariableRecord.kind(state, old) == kind
          && (!isPart
              || VariableRecord.partType(state, old) == VariableRecord.partType(data, record))) {
        return index;
      }
    }
    return count;
  }
}
