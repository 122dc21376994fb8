package dev.reckoner.world;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.PartFormat;
import dev.reckoner.dis.VariableRecord;
import java.util.Arrays;

/**
 * The entities' variable records. Each entity's array holds its records and then, in as many bytes,
 * the number from 1 of the record that gives each one's rate.
 */
final class RecordStore {
  /** Space for two million records over all entities. */
  private static final int MAX_RECORDS = 2 << 20;

  private static final int BYTES_EACH = VariableRecord.BYTES + 1;

  /** Of a record's first eight bytes. */
  private static final long KIND_AND_TYPE = 0xFF00_0000_FFFF_FFFFL;

  private static final byte[] NONE = new byte[0];

  private final byte[][] bySlot;
  private int space;

  RecordStore(int slots) {
    bySlot = new byte[slots][];
    Arrays.fill(bySlot, NONE);
  }

  byte[] of(int slot) {
    return bySlot[slot];
  }

  /** Keeps the records that start at {@code at}, and returns how many there was space for. */
  int store(int slot, byte[] data, int at, int count) {
    int room = bySlot[slot].length / BYTES_EACH;
    if (count > room && space + count - room <= MAX_RECORDS) {
      space += count - room;
      room = count;
      bySlot[slot] = new byte[count * BYTES_EACH];
    }
    int kept = Math.min(count, room);
    System.arraycopy(data, at, bySlot[slot], 0, kept * VariableRecord.BYTES);
    return kept;
  }

  /** The array stays for the slot's next entity, unless space is getting short. */
  void release(int slot) {
    if (space > MAX_RECORDS / 2) {
      space -= bySlot[slot].length / BYTES_EACH;
      bySlot[slot] = NONE;
    }
  }

  /** Finds the part that each rate moves, and returns whether any does. */
  boolean pairRates(int slot, int count, PartFormat format) {
    byte[] records = bySlot[slot];
    Arrays.fill(records, links(records), records.length, (byte) 0);
    boolean any = false;
    for (int record = 0; record < count; record++) {
      int at = record * VariableRecord.BYTES;
      if (VariableRecord.isArticulated(records, at)
          && VariableRecord.isRate(VariableRecord.partType(records, at))
          && format.value(records, at) != 0) {
        any |= pairRate(records, record, count);
      }
    }
    return any;
  }

  private static boolean pairRate(byte[] records, int rateRecord, int count) {
    int valueType = VariableRecord.partType(records, rateRecord * VariableRecord.BYTES) - 1;
    // The value usually comes just before its rate, so the search runs backward from there.
    for (int back = 1; back < count; back++) {
      int record = rateRecord - back + (back > rateRecord ? count : 0);
      int at = record * VariableRecord.BYTES;
      if (VariableRecord.isArticulated(records, at)
          && VariableRecord.partType(records, at) == valueType) {
        records[links(records) + record] = (byte) (rateRecord + 1);
        return true;
      }
    }
    return false;
  }

  /**
   * Whether the records at {@code at} are the same as those kept, except for parts that {@link
   * #pairRates} has found to move, if it is said to have.
   */
  boolean differOnlyWhereMoved(int slot, byte[] data, int at, int count, boolean paired) {
    byte[] records = bySlot[slot];
    int links = links(records);
    long differences = 0;
    for (int record = 0; record < count; record++) {
      int old = record * VariableRecord.BYTES;
      long head = Bytes.i64(records, old) ^ Bytes.i64(data, at + old);
      long tail = Bytes.i64(records, old + Long.BYTES) ^ Bytes.i64(data, at + old + Long.BYTES);
      differences |= paired && records[links + record] != 0 ? head & KIND_AND_TYPE : head | tail;
    }
    return differences == 0;
  }

  /** The rate that {@link #pairRates} found for a record, or 0. */
  float rate(int slot, int record, PartFormat format) {
    byte[] records = bySlot[slot];
    int link = Bytes.u8(records, links(records) + record);
    return link == 0 ? 0 : format.value(records, (link - 1) * VariableRecord.BYTES);
  }

  private static int links(byte[] records) {
    return records.length / BYTES_EACH * VariableRecord.BYTES;
  }
}
