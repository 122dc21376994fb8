package dev.reckoner.publish;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.frame.PublishFormat;
import dev.reckoner.math.Trig;
import dev.reckoner.sending.Thresholds;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One entity's articulated parts: their values and rates, and what receivers believe of them. The
 * host's parts keep their numbers in a PDU. After them comes a rate for each that has ever moved,
 * unless the host gives that rate itself.
 */
final class PublishedParts {
  /** The threshold of a part that is no angle: 5 cm, or 5% of a fraction's travel. */
  private static final double OTHER_THRESHOLD = 0.05;

  private static final double LEAST_STEP_S = 0.002;
  private static final Part[] NONE = new Part[0];

  private static final class Part {
    int type;
    int attachedTo;
    float value;

    /** The part in which the host gives this one's rate. */
    @Nullable Part givenRate;

    boolean needsEstimate;
    boolean hasRateRecord;
    float sampledValue, lastSlope, estimate;
    float sentValue, sentRate;
    byte valueChanges, rateChanges;

    float rate() {
      return givenRate == null ? estimate : givenRate.value;
    }
  }

  private Part[] parts = NONE;
  private boolean rearranged;
  private double sinceSampleS;

  private static int count(ByteBuffer pose) {
    return (pose.limit() - PublishFormat.POSE_BYTES) / PublishFormat.PART_BYTES;
  }

  private static int offset(int part) {
    return PublishFormat.POSE_BYTES + part * PublishFormat.PART_BYTES;
  }

  /** Checks the size of a pose message, and its parts. */
  static void check(ByteBuffer pose) {
    int count = count(pose);
    if (count < 0 || count > PublishFormat.MAX_PARTS || offset(count) != pose.limit()) {
      throw new BadMessageException("a pose of the wrong size, or with over 127 parts");
    }
    for (int i = 0; i < count; i++) {
      if (!Float.isFinite(pose.getFloat(offset(i) + PublishFormat.PART_VALUE))) {
        throw new BadMessageException("a part whose value is not finite");
      }
      if (pose.getChar(offset(i) + PublishFormat.PART_ATTACHED_TO) > count) {
        throw new BadMessageException("a part that is attached to one that is not there");
      }
    }
  }

  void clear() {
    parts = NONE;
  }

  /** Forgets the rates that were estimated. */
  void stop() {
    for (Part part : parts) {
      part.estimate = part.lastSlope = 0;
    }
  }

  /** Takes the parts of a checked pose that came {@code stepS} after the last. */
  void take(ByteBuffer pose, double stepS) {
    if (!hasSameLayout(pose)) {
      arrange(pose);
      return;
    }
    sinceSampleS += stepS;
    boolean samples = sinceSampleS >= LEAST_STEP_S;
    for (int i = 0; i < parts.length; i++) {
      parts[i].value = pose.getFloat(offset(i) + PublishFormat.PART_VALUE);
      if (samples && parts[i].needsEstimate) {
        estimate(parts[i]);
      }
    }
    sinceSampleS = samples ? 0 : sinceSampleS;
  }

  /** The gentler of the last two slopes, so that a value that steps is given no rate. */
  private void estimate(Part part) {
    float slope =
        VariableRecord.finite(apart(part.type, part.value, part.sampledValue) / sinceSampleS);
    boolean agree = Math.signum(slope) == Math.signum(part.lastSlope);
    part.estimate =
        !agree ? 0 : Math.abs(slope) < Math.abs(part.lastSlope) ? slope : part.lastSlope;
    part.lastSlope = slope;
    part.sampledValue = part.value;
  }

  private boolean hasSameLayout(ByteBuffer pose) {
    boolean same = count(pose) == parts.length;
    for (int i = 0; same && i < parts.length; i++) {
      same =
          parts[i].type == pose.getInt(offset(i) + PublishFormat.PART_TYPE)
              && parts[i].attachedTo == pose.getChar(offset(i) + PublishFormat.PART_ATTACHED_TO);
    }
    return same;
  }

  private void arrange(ByteBuffer pose) {
    Part[] before = parts;
    parts = new Part[count(pose)];
    rearranged = true;
    sinceSampleS = 0;
    for (int i = 0; i < parts.length; i++) {
      Part part = new Part();
      part.type = pose.getInt(offset(i) + PublishFormat.PART_TYPE);
      part.attachedTo = pose.getChar(offset(i) + PublishFormat.PART_ATTACHED_TO);
      part.value = part.sampledValue = pose.getFloat(offset(i) + PublishFormat.PART_VALUE);
      boolean stays = i < before.length && before[i].type == part.type;
      part.sentValue = stays ? before[i].sentValue : part.value;
      part.valueChanges = stays ? before[i].valueChanges : 0;
      parts[i] = part;
    }
    for (Part part : parts) {
      if (VariableRecord.isRate(part.type + 1)) {
        findRate(part);
      }
    }
  }

  private void findRate(Part part) {
    boolean hasTwin = false;
    for (Part other : parts) {
      hasTwin |= other != part && other.type == part.type;
      part.givenRate = other.type == part.type + 1 ? other : part.givenRate;
    }
    // A receiver could not tell which of two parts of one type a rate is for.
    part.needsEstimate = part.givenRate == null && !hasTwin;
  }

  /** Whether receivers are too far out, this long after the last report. */
  boolean stray(double sinceSentS, Thresholds thresholds) {
    boolean strays = rearranged;
    for (Part part : parts) {
      float believed = VariableRecord.moved(part.type, part.sentValue, part.sentRate, sinceSentS);
      double error = Math.abs(apart(part.type, part.value, believed));
      // A rate counts only through the value that it moves.
      strays |=
          VariableRecord.isAngle(part.type)
              ? thresholds.exceededByTurn(error)
              : error > OTHER_THRESHOLD && !VariableRecord.isRate(part.type);
    }
    return strays;
  }

  private static double apart(int type, double value, double other) {
    double apart = value - other;
    return VariableRecord.isAngle(type)
        ? apart - 2 * Math.PI * Math.rint(apart * Trig.TURNS_PER_RADIAN)
        : apart;
  }

  /**
   * Writes the records of a report that is {@code aheadS} after the last pose, and returns how
   * many.
   *
   * @param frozen whether receivers will leave the rates unused
   */
  int write(byte[] pdu, double aheadS, boolean frozen) {
    int records = parts.length;
    rearranged = false;
    for (int i = 0; i < parts.length; i++) {
      Part part = parts[i];
      float rate = frozen ? 0 : part.rate();
      float value = VariableRecord.moved(part.type, part.value, rate, aheadS);
      part.valueChanges = (byte) (part.valueChanges + (value == part.sentValue ? 0 : 1));
      part.rateChanges = (byte) (part.rateChanges + (rate == part.sentRate ? 0 : 1));
      part.sentValue = value;
      part.sentRate = rate;
      part.hasRateRecord |= part.needsEstimate && rate != 0;
      VariableRecord.putArticulated(
          pdu,
          EntityStatePdu.recordOffset(i),
          part.type,
          value,
          part.valueChanges,
          part.attachedTo);
      if (part.hasRateRecord) {
        VariableRecord.putArticulated(
            pdu,
            EntityStatePdu.recordOffset(records++),
            part.type + 1,
            rate,
            part.rateChanges,
            part.attachedTo);
      }
    }
    return records;
  }
}
