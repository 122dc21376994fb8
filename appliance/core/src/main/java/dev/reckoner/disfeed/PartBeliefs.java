package dev.reckoner.disfeed;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.math.Nanos;
import dev.reckoner.world.Entity;
import org.agrona.collections.Hashing;
import org.jspecify.annotations.Nullable;

/** What a DIS host believes of its entities' variable records. */
final class PartBeliefs {
  /** A change that is no movement, such as a store released, counts as this many radians. */
  private static final double OTHER_CHANGE = 1;

  /**
   * By slot, three for each record: its value when sent, its rate, and a hash of all else in it.
   */
  private final float[] @Nullable [] beliefs;

  private boolean hostGetsOnlyParts;

  PartBeliefs(int capacity) {
    beliefs = new float[capacity][];
  }

  /** A change to a record that is never sent to the host cannot make it wrong. */
  void setHostGetsOnlyParts(boolean only) {
    hostGetsOnlyParts = only;
  }

  void learn(Entity entity, long nowNanos) {
    int count = entity.recordCount();
    if (count == 0) {
      return;
    }
    float[] belief = beliefs[entity.slot()];
    if (belief == null || belief.length < 3 * count) {
      belief = new float[3 * count];
      beliefs[entity.slot()] = belief;
    }
    for (int record = 0; record < count; record++) {
      belief[3 * record] = value(entity, record, nowNanos);
      belief[3 * record + 1] = entity.partRate(record);
      belief[3 * record + 2] = identity(entity, record);
    }
  }

  /** The largest error of any part, in radians or metres. The entity's record count is as sent. */
  double error(Entity entity, long sentAtNanos, long nanos) {
    double seconds = Nanos.toSeconds(nanos - sentAtNanos);
    double largest = 0;
    for (int record = 0; record < entity.recordCount(); record++) {
      float[] belief = requireNonNull(beliefs[entity.slot()]);
      double miss =
          Math.abs(
              value(entity, record, nanos)
                  - (belief[3 * record] + belief[3 * record + 1] * seconds));
      largest =
          Math.max(
              largest,
              belief[3 * record + 2] == identity(entity, record)
                  ? Math.min(miss, Math.PI)
                  : OTHER_CHANGE);
    }
    return largest;
  }

  /** A rate counts only through the value that it moves. */
  private static float value(Entity entity, int record, long nanos) {
    int at = record * VariableRecord.BYTES;
    boolean isValue =
        VariableRecord.isArticulated(entity.records(), at)
            && !VariableRecord.isRate(VariableRecord.partType(entity.records(), at));
    return isValue ? entity.partValue(record, nanos) : 0;
  }

  private float identity(Entity entity, int record) {
    byte[] pdu = entity.records();
    int at = record * VariableRecord.BYTES;
    if (hostGetsOnlyParts && VariableRecord.kind(pdu, at) > VariableRecord.ATTACHED) {
      return 0;
    }
    long bits =
        VariableRecord.isArticulated(pdu, at)
            ? VariableRecord.partType(pdu, at)
            : 31 * Bytes.i64(pdu, at) + Bytes.i64(pdu, at + 8);
    return (float) (Hashing.hash(bits) >>> 8);
  }
}
