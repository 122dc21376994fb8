package dev.reckoner.world;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.PartFormat;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One entity in the table. The object is reused for another once this one is removed. */
public final class Entity {
  /** The {@link #owner} of an entity heard on the LAN. */
  public static final int LAN = 0;

  final int slot;
  final Motion motion = new Motion();
  long key = EntityKey.NONE;

  /** The last Entity State, with any updates merged in. May be longer than the PDU. */
  byte[] pdu = new byte[EntityStatePdu.BYTES];

  /** By record: how fast the part moves. Read only while {@link #partsMove}. */
  float @Nullable [] partRates;

  boolean partsMove;
  boolean totalAcceleration;
  boolean held;
  int owner;
  @Nullable Sender sender;
  long source;

  long heardAtNanos;
  long heartbeatNanos;

  /** When a hold last began or ended. */
  long holdChangedAtNanos;

  PartFormat partFormat = PartFormat.UNSURE;

  /** Made when the entity is first sent from a second source. */
  @Nullable Rivalry rivalry;

  // What Dating has learnt of this entity's clock.
  long stampedAtNanos;
  float lagS;
  float earlierLagS;
  float jitterS;

  /** The sender's stamp at a known time, from which stamps are made for reissued states. */
  int anchorStamp;

  long anchorNanos;

  Entity(int slot) {
    this.slot = slot;
  }

  /** A small number, unique among live entities. */
  public int slot() {
    return slot;
  }

  public long key() {
    return key;
  }

  public Motion motion() {
    return motion;
  }

  /** The last Entity State PDU, at offset 0. Not to be changed. */
  public byte[] pdu() {
    return pdu;
  }

  public int pduLength() {
    return EntityStatePdu.length(pdu, 0);
  }

  public long type() {
    return EntityStatePdu.type(pdu, 0);
  }

  public int recordCount() {
    return EntityStatePdu.recordCount(pdu, 0);
  }

  public String marking() {
    return Marking.text(pdu, EntityStatePdu.MARKING);
  }

  /** {@link #LAN}, or the number of the host that sends it. */
  public int owner() {
    return owner;
  }

  public long source() {
    return source;
  }

  public long heardAtNanos() {
    return heardAtNanos;
  }

  /** Whether a Stop/Freeze holds it. */
  public boolean isHeld() {
    return held;
  }

  public long heldAtNanos() {
    return holdChangedAtNanos;
  }

  /** The other sender of this ID, while both keep sending it. */
  public @Nullable Rivalry conflict(long nowNanos) {
    return rivalry != null && rivalry.stands(nowNanos) ? rivalry : null;
  }

  public boolean partsMove() {
    return partsMove;
  }

  /** How fast the part in the given record is being moved, a second. */
  public float partRate(int record) {
    return partsMove ? requireNonNull(partRates)[record] : 0;
  }

  /** The value of the articulated part in the given record, moved by its rate. */
  public float partValue(int record, long nanos) {
    int at = EntityStatePdu.recordOffset(record);
    float value = partFormat.value(pdu, at);
    if (!partsMove) {
      return value;
    }
    double moved = value + partRate(record) * Nanos.toSeconds(nanos - motion.validAtNanos());
    boolean stopsAtEnds =
        VariableRecord.isFraction(VariableRecord.partType(pdu, at)) && value >= 0 && value <= 1;
    return (float)
        Math.max(
            stopsAtEnds ? 0 : -Float.MAX_VALUE, Math.min(stopsAtEnds ? 1 : Float.MAX_VALUE, moved));
  }

  /** Prepares the stored PDU for reckoning. {@code report} is its motion, and may be changed. */
  void prepare(Kinematics report, long validAtNanos) {
    partsMove = false;
    if (held || (EntityStatePdu.appearance(pdu, 0) & EntityStatePdu.FROZEN) != 0) {
      motion.setStill(report, validAtNanos);
      return;
    }
    if (totalAcceleration) {
      report.addCentripetal(-1);
    }
    motion.set(report, validAtNanos);
    int count = recordCount();
    for (int record = 0; record < count; record++) {
      int at = EntityStatePdu.recordOffset(record);
      if (VariableRecord.isArticulated(pdu, at)
          && VariableRecord.isRate(VariableRecord.partType(pdu, at))
          && partFormat.value(pdu, at) != 0) {
        pairRate(record, count);
      }
    }
  }

  private void pairRate(int rateRecord, int count) {
    int rateAt = EntityStatePdu.recordOffset(rateRecord);
    // The value usually comes just before its rate, so the search runs backward from there.
    for (int back = 1; back < count; back++) {
      int record = rateRecord - back + (back > rateRecord ? count : 0);
      int at = EntityStatePdu.recordOffset(record);
      if (VariableRecord.isArticulated(pdu, at)
          && VariableRecord.partType(pdu, at) == VariableRecord.partType(pdu, rateAt) - 1) {
        if (partRates == null || partRates.length < count) {
          partRates = new float[count];
        } else if (!partsMove) {
          Arrays.fill(partRates, 0);
        }
        partRates[record] = partFormat.value(pdu, rateAt);
        partsMove = true;
        return;
      }
    }
  }
}
