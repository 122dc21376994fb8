package dev.reckoner.publish;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.PublishFormat;
import dev.reckoner.sending.Thresholds;
import java.nio.ByteBuffer;
import java.util.stream.Stream;

/** What a host has said of an entity apart from its pose, with the defaults filled in. */
record PublishedDescription(
    long key,
    int force,
    int appearance,
    int capabilities,
    long type,
    long alternativeType,
    String marking,
    Algorithm algorithm,
    int disVersion,
    Thresholds thresholds) {
  static final int USUAL_DIS_VERSION = 7;

  private static final int LEAST_DIS_VERSION = 5;

  static PublishedDescription read(ByteBuffer in, long key) {
    int disVersion = in.get(PublishFormat.DESCRIPTION_DIS_VERSION) & 0xFF;
    if (disVersion != 0 && (disVersion < LEAST_DIS_VERSION || disVersion > USUAL_DIS_VERSION)) {
      throw new BadMessageException("DIS version " + disVersion + ", which is not 5 to 7");
    }
    Thresholds usual = Thresholds.DEFAULT;
    return new PublishedDescription(
        key,
        in.get(PublishFormat.DESCRIPTION_FORCE) & 0xFF,
        in.getInt(PublishFormat.DESCRIPTION_APPEARANCE),
        in.getInt(PublishFormat.DESCRIPTION_CAPABILITIES),
        FrameFormat.unpackType(in.getLong(PublishFormat.DESCRIPTION_TYPE)),
        FrameFormat.unpackType(in.getLong(PublishFormat.DESCRIPTION_ALTERNATIVE_TYPE)),
        marking(in),
        algorithm(in.get(PublishFormat.DESCRIPTION_ALGORITHM) & 0xFF),
        disVersion == 0 ? USUAL_DIS_VERSION : disVersion,
        Thresholds.of(
            setting(
                in,
                PublishFormat.DESCRIPTION_THRESHOLD_M,
                usual.positionM(),
                Thresholds.MAX_POSITION_M),
            setting(
                in,
                PublishFormat.DESCRIPTION_THRESHOLD_DEGREES,
                usual.orientationDegrees(),
                Thresholds.ANY_ORIENTATION),
            setting(
                in,
                PublishFormat.DESCRIPTION_HEARTBEAT_S,
                usual.heartbeatS(),
                Thresholds.MAX_HEARTBEAT_S)));
  }

  private static String marking(ByteBuffer in) {
    StringBuilder marking = new StringBuilder();
    for (int i = 0; i < PublishFormat.MARKING_BYTES; i++) {
      byte letter = in.get(PublishFormat.DESCRIPTION_MARKING + i);
      if (letter < 0) {
        throw new BadMessageException("a marking that is not ASCII");
      }
      if (letter == 0) {
        break;
      }
      marking.append((char) letter);
    }
    return marking.toString();
  }

  private static Algorithm algorithm(int number) {
    if (number == 0) {
      return Algorithm.RVW;
    }
    return Stream.of(Algorithm.values())
        .filter(algorithm -> algorithm.number() == number)
        .findAny()
        .orElseThrow(
            () -> new BadMessageException("algorithm " + number + ", which is not 1 to 9"));
  }

  /** Anything past the most is as good as none, and so is taken as the most. */
  private static double setting(ByteBuffer in, int at, double usual, double most) {
    float value = in.getFloat(at);
    if (!Float.isFinite(value) || value < 0) {
      throw new BadMessageException("a threshold or heartbeat that is negative or not finite");
    }
    return value == 0 ? usual : Math.min(value, most);
  }

  boolean has(int appearanceBit) {
    return (appearance & appearanceBit) != 0;
  }

  /** An Entity State with no motion and no records. */
  byte[] toPdu() {
    byte[] pdu = EntityStatePdu.create(disVersion, key, 0);
    pdu[EntityStatePdu.FORCE] = (byte) force;
    Bytes.putI64(pdu, EntityStatePdu.TYPE, type);
    Bytes.putI64(pdu, EntityStatePdu.ALTERNATIVE_TYPE, alternativeType);
    Bytes.putI32(pdu, EntityStatePdu.APPEARANCE, appearance);
    Marking.put(pdu, EntityStatePdu.MARKING, marking);
    Bytes.putI32(pdu, EntityStatePdu.CAPABILITIES, capabilities);
    return pdu;
  }
}
