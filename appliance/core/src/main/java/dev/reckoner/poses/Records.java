package dev.reckoner.poses;

import static dev.reckoner.frame.FrameFormat.PART_BYTES;
import static dev.reckoner.frame.FrameFormat.PART_KIND;
import static dev.reckoner.frame.FrameFormat.PART_NUMBER;
import static dev.reckoner.frame.FrameFormat.PART_RECORD;
import static dev.reckoner.frame.FrameFormat.PART_TYPE;
import static dev.reckoner.frame.FrameFormat.PART_VALUE;
import static dev.reckoner.frame.FrameFormat.POSE_BYTES;
import static dev.reckoner.frame.FrameFormat.POSE_ORIENTATION;
import static dev.reckoner.frame.FrameFormat.POSE_POSITION;
import static dev.reckoner.frame.FrameFormat.POSE_VELOCITY;

import dev.reckoner.dis.VariableRecord;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A batch of poses, pieces or parts as the frame link has them, written once for all the hosts that
 * take it.
 */
public final class Records {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle FLOAT =
      MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle DOUBLE =
      MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

  final byte[] bytes;
  int size;
  private final int recordBytes;
  private final int shape;

  Records(int recordBytes) {
    this(recordBytes, 0);
  }

  Records(int recordBytes, int shape) {
    this.recordBytes = recordBytes;
    this.shape = shape;
    bytes = new byte[Poses.CAPACITY * recordBytes];
  }

  static int shapeOfPieces(int positionTerms, int velocityTerms, int orientationTerms) {
    return FrameFormat.KIND_PIECES
        | (positionTerms << (Byte.SIZE * FrameFormat.RUN_POSITION_TERMS))
        | (velocityTerms << (Byte.SIZE * FrameFormat.RUN_VELOCITY_TERMS))
        | (orientationTerms << (Byte.SIZE * FrameFormat.RUN_ORIENTATION_TERMS));
  }

  /** For pieces: the first four bytes of their run's header. */
  public int shape() {
    return shape;
  }

  public int recordBytes() {
    return recordBytes;
  }

  /** Adds a record about this slot, and returns its offset. */
  int append(int slot) {
    int at = size++ * recordBytes;
    INT.set(bytes, at, slot);
    return at;
  }

  void putFloat(int at, double value) {
    FLOAT.set(bytes, at, (float) value);
  }

  void putDouble(int at, double value) {
    DOUBLE.set(bytes, at, value);
  }

  void setPoses(int[] slots, Poses poses, int count) {
    size = count;
    byte[] out = bytes;
    for (int i = 0; i < count; i++) {
      int at = i * POSE_BYTES;
      INT.set(out, at, slots[i]);
      FLOAT.set(out, at + POSE_ORIENTATION, poses.psi[i]);
      FLOAT.set(out, at + POSE_ORIENTATION + 4, poses.theta[i]);
      FLOAT.set(out, at + POSE_ORIENTATION + 8, poses.phi[i]);
      DOUBLE.set(out, at + POSE_POSITION, poses.x[i]);
      DOUBLE.set(out, at + POSE_POSITION + 8, poses.y[i]);
      DOUBLE.set(out, at + POSE_POSITION + 16, poses.z[i]);
      FLOAT.set(out, at + POSE_VELOCITY, poses.vx[i]);
      FLOAT.set(out, at + POSE_VELOCITY + 4, poses.vy[i]);
      FLOAT.set(out, at + POSE_VELOCITY + 8, poses.vz[i]);
    }
  }

  /**
   * Writes one of an entity's variable records as part {@code i}, with the value that it reported.
   */
  void setPart(int i, Entity entity, int record) {
    byte[] records = entity.records();
    int from = record * VariableRecord.BYTES;
    int at = i * PART_BYTES;
    boolean articulated = VariableRecord.isArticulated(records, from);
    INT.set(bytes, at, entity.slot());
    bytes[at + PART_NUMBER] = (byte) record;
    bytes[at + PART_KIND] = records[from];
    INT.set(bytes, at + PART_TYPE, articulated ? VariableRecord.partType(records, from) : 0);
    setPartValue(i, articulated ? entity.reportedPartValue(record) : 0);
    System.arraycopy(records, from, bytes, at + PART_RECORD, VariableRecord.BYTES);
  }

  void setPartValue(int i, float value) {
    FLOAT.set(bytes, i * PART_BYTES + PART_VALUE, value);
  }

  int partType(int i) {
    return (int) INT.get(bytes, i * PART_BYTES + PART_TYPE);
  }

  public int size() {
    return size;
  }

  /** The slot of the entity that record {@code i} is about. */
  public int slot(int i) {
    return (int) INT.get(bytes, i * recordBytes);
  }

  /** Copies the records from {@code from} up to {@code to}, and returns the offset after them. */
  public int copyTo(ByteBuffer frame, int at, int from, int to) {
    int length = (to - from) * recordBytes;
    frame.put(at, bytes, from * recordBytes, length);
    return at + length;
  }
}
