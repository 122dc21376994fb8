package dev.reckoner.world;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.PartFormat;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.reckoning.StraightPath;
import org.jspecify.annotations.Nullable;

/**
 * A view of one entity's record in the table. It holds nothing itself, so its owner can move it
 * from slot to slot. The usual report writes only the first 196 bytes.
 *
 * <pre>
 * 0 the last Entity State without its variable records, with any Updates merged in
 * 144 heard at | 152 valid at | 160 source | 168 anchor time | 176 anchor stamp | 180 origin
 * 184 sender | 188 flags | 192 last jump | 196 hold changed at | 204 what {@link Dating} has learnt
 * </pre>
 */
public final class Entity {
  static final int HEARD_AT = 144;
  static final int VALID_AT = 152;
  static final int SOURCE = 160;

  // The sender's stamp at a known time, from which stamps are made for reissued states.
  static final int ANCHOR_NANOS = 168;
  static final int ANCHOR_STAMP = 176;

  static final int ORIGIN = 180;
  static final int SENDER = 184;
  static final int FLAGS = 188;
  static final int JUMP = 192;
  static final int HOLD_CHANGED_AT = 196;
  static final int DATING = 204;
  static final int BYTES = 224;

  static final int HELD = 1;

  /** It has been deactivated, and is where its final report says. */
  static final int ENDED = 1 << 1;

  /** It reports only once in a stationary heartbeat. */
  static final int STATIONARY = 1 << 2;

  static final int TOTAL_ACCELERATION = 1 << 3;
  static final int PARTS_ARE_FLOATS = 1 << 4;
  static final int PARTS_ARE_DOUBLES = 1 << 5;

  /** The fields at {@link #DATING} are in use. */
  static final int DATED = 1 << 6;

  // Work that is put off until somebody asks, and that each report makes due again.
  static final int MOTION_PREPARED = 1 << 7;
  static final int RATES_PAIRED = 1 << 8;
  static final int PARTS_MOVE = 1 << 9;
  static final int DERIVED = MOTION_PREPARED | RATES_PAIRED | PARTS_MOVE;

  private final EntityTable table;
  private int slot;
  byte[] page = new byte[0];
  int at;

  Entity(EntityTable table) {
    this.table = table;
  }

  /** Makes this a view of the entity in the slot. */
  public Entity moveTo(int newSlot) {
    slot = newSlot;
    page = table.slab.page(newSlot);
    at = table.slab.offset(newSlot);
    return this;
  }

  /** A small number, unique among live entities. */
  public int slot() {
    return slot;
  }

  /** The array that holds the fixed part of the last Entity State. Not to be changed. */
  public byte[] data() {
    return page;
  }

  /** Where that starts in {@link #data}. */
  public int offset() {
    return at;
  }

  /** The variable records, from offset 0. Not to be changed. */
  public byte[] records() {
    return table.records.of(slot);
  }

  /** Copies the whole Entity State to the start of {@code out}, and returns its length. */
  public int copyTo(byte[] out) {
    System.arraycopy(page, at, out, 0, EntityStatePdu.BYTES);
    System.arraycopy(records(), 0, out, EntityStatePdu.BYTES, recordCount() * VariableRecord.BYTES);
    return pduLength();
  }

  public long key() {
    return EntityStatePdu.key(page, at);
  }

  public int pduLength() {
    return EntityStatePdu.length(page, at);
  }

  public long type() {
    return EntityStatePdu.type(page, at);
  }

  public int force() {
    return EntityStatePdu.force(page, at);
  }

  public int recordCount() {
    return EntityStatePdu.recordCount(page, at);
  }

  public String marking() {
    return Marking.text(page, at + EntityStatePdu.MARKING);
  }

  /** Whether its last state came from there. */
  public boolean isFrom(Origin origin) {
    return getInt(ORIGIN) == origin.id();
  }

  public long source() {
    return getLong(SOURCE);
  }

  public long heardAtNanos() {
    return getLong(HEARD_AT);
  }

  /** When the stored state was true. */
  public long validAtNanos() {
    return getLong(VALID_AT);
  }

  /** How far from its reckoned position its last measured report was; NaN if none has been. */
  public float jumpM() {
    return Bytes.f32(page, at + JUMP);
  }

  void setJumpM(float metres) {
    Bytes.putF32(page, at + JUMP, metres);
  }

  /** Whether a Stop/Freeze holds it. */
  public boolean isHeld() {
    return has(HELD);
  }

  /** When a hold last began or ended, or else when the entity came. */
  public long holdChangedAtNanos() {
    return getLong(HOLD_CHANGED_AT);
  }

  /** Whether it is a version 7 entity that stands still, and so has the longer heartbeat. */
  public boolean isStationary() {
    return has(STATIONARY);
  }

  /** The other sender of this ID, while both keep sending it. */
  public @Nullable Rivalry conflict(long nowNanos) {
    Rivalry rivalry = table.rivalries.get(slot);
    return rivalry != null && rivalry.stands(nowNanos) ? rivalry : null;
  }

  private boolean isStopped() {
    return has(HELD | ENDED) || (EntityStatePdu.appearance(page, at) & EntityStatePdu.FROZEN) != 0;
  }

  /** Prepares the stored state for reckoning, into a motion of the caller's. */
  public Motion prepare(Motion into) {
    Kinematics report = table.scratch;
    EntityStatePdu.read(page, at, report);
    if (isStopped()) {
      into.setStill(report, validAtNanos());
      return into;
    }
    if (has(TOTAL_ACCELERATION)) {
      report.addCentripetal(-1);
    }
    into.set(report, validAtNanos());
    return into;
  }

  /** The same, kept by the table until the next report, for a caller that asks again and again. */
  public Motion motion() {
    Motion motion = table.keptMotion(slot);
    if (!has(MOTION_PREPARED)) {
      set(MOTION_PREPARED, true);
      prepare(motion);
    }
    return motion;
  }

  /** Whether {@link #position} has a motion to prepare, which costs ten times the rest. */
  boolean curves() {
    return Algorithm.usesBodyAxes(EntityStatePdu.algorithm(page, at)) && !isStopped();
  }

  /** Writes the ECEF position and velocity at the given time to pose {@code i}. */
  public void position(long nanos, Poses out, int i) {
    if (curves()) {
      motion().position(nanos, out, i);
    } else {
      StraightPath.position(
          page, at, !isStopped(), Nanos.toSeconds(nanos - validAtNanos()), out, i);
    }
  }

  PartFormat partFormat() {
    return has(PARTS_ARE_DOUBLES)
        ? PartFormat.DOUBLES
        : has(PARTS_ARE_FLOATS) ? PartFormat.FLOATS : PartFormat.UNSURE;
  }

  void setPartFormat(PartFormat format) {
    set(PARTS_ARE_DOUBLES, format == PartFormat.DOUBLES);
    set(PARTS_ARE_FLOATS, format == PartFormat.FLOATS);
  }

  /** Whether any articulated part is being moved by a rate. */
  public boolean partsMove() {
    if (!has(RATES_PAIRED)) {
      set(RATES_PAIRED, true);
      set(
          PARTS_MOVE,
          recordCount() > 0
              && !isStopped()
              && table.records.pairRates(slot, recordCount(), partFormat()));
    }
    return has(PARTS_MOVE);
  }

  /** How fast the part in the given record is being moved, a second. */
  public float partRate(int record) {
    return partsMove() ? table.records.rate(slot, record, partFormat()) : 0;
  }

  /** The value of the articulated part in the given record, as of {@link #validAtNanos}. */
  public float reportedPartValue(int record) {
    return partFormat().value(records(), record * VariableRecord.BYTES);
  }

  /** The same, moved by its rate. */
  public float partValue(int record, long nanos) {
    return VariableRecord.moved(
        VariableRecord.partType(records(), record * VariableRecord.BYTES),
        reportedPartValue(record),
        partRate(record),
        Nanos.toSeconds(nanos - validAtNanos()));
  }

  /** Whether any of the flags is set. */
  boolean has(int flags) {
    return (getInt(FLAGS) & flags) != 0;
  }

  void set(int flags, boolean on) {
    putInt(FLAGS, (getInt(FLAGS) & ~flags) | (on ? flags : 0));
  }

  int getInt(int field) {
    return Bytes.i32(page, at + field);
  }

  long getLong(int field) {
    return Bytes.i64(page, at + field);
  }

  void putInt(int field, int value) {
    Bytes.putI32(page, at + field, value);
  }

  void putLong(int field, long value) {
    Bytes.putI64(page, at + field, value);
  }
}
