package dev.reckoner.frame;

import static dev.reckoner.frame.FrameFormat.DESCRIPTION_BYTES;
import static dev.reckoner.frame.FrameFormat.HEADER_BYTES;
import static dev.reckoner.frame.FrameFormat.HEADER_COORDINATES;
import static dev.reckoner.frame.FrameFormat.HEADER_DESCRIPTIONS;
import static dev.reckoner.frame.FrameFormat.HEADER_ENTITIES;
import static dev.reckoner.frame.FrameFormat.HEADER_INDEX_LIMIT;
import static dev.reckoner.frame.FrameFormat.HEADER_LENGTH;
import static dev.reckoner.frame.FrameFormat.HEADER_MAGIC;
import static dev.reckoner.frame.FrameFormat.HEADER_PARTS;
import static dev.reckoner.frame.FrameFormat.HEADER_PDUS;
import static dev.reckoner.frame.FrameFormat.HEADER_POSES;
import static dev.reckoner.frame.FrameFormat.HEADER_REMOVALS;
import static dev.reckoner.frame.FrameFormat.HEADER_REQUEST;
import static dev.reckoner.frame.FrameFormat.HEADER_SEQUENCE;
import static dev.reckoner.frame.FrameFormat.HEADER_TIME;
import static dev.reckoner.frame.FrameFormat.HEADER_UTC;
import static dev.reckoner.frame.FrameFormat.HEADER_VERSION;
import static dev.reckoner.frame.FrameFormat.MAGIC;
import static dev.reckoner.frame.FrameFormat.MAX_ENTITIES;
import static dev.reckoner.frame.FrameFormat.MAX_FRAME_BYTES;
import static dev.reckoner.frame.FrameFormat.PART_BYTES;
import static dev.reckoner.frame.FrameFormat.PDU_PREFIX_BYTES;
import static dev.reckoner.frame.FrameFormat.POSE_BYTES;
import static dev.reckoner.frame.FrameFormat.REMOVAL_BYTES;
import static dev.reckoner.frame.FrameFormat.REMOVAL_REASON;
import static dev.reckoner.frame.FrameFormat.VERSION;

import dev.reckoner.dis.Pdu;
import dev.reckoner.feed.Removal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A host's picture of the world, kept up to date by applying each frame in turn. */
public final class Picture {
  /** An entity that the last frame took away. */
  public record Removed(long key, Removal reason) {}

  private static final List<Removal> REMOVALS = List.of(Removal.values());
  private static final List<Coordinates> AXES = List.of(Coordinates.values());

  private final List<Removed> removed = new ArrayList<>();
  private final List<byte[]> pdus = new ArrayList<>();
  private @Nullable HostEntity[] byIndex = new HostEntity[0];
  private int size;
  private int sequence;
  private int requestNumber;
  private long timeNanos;
  private long utcNanos;
  private Coordinates coordinates = Coordinates.ECEF;

  /** Checks the first {@link FrameFormat#HEADER_BYTES} of a frame, and returns its length. */
  public static int frameLength(ByteBuffer in) throws BadFrameException {
    if (in.getInt(HEADER_MAGIC) != MAGIC) {
      throw new BadFrameException("this is not a Reckoner frame port");
    }
    if (in.getChar(HEADER_VERSION) != VERSION) {
      throw new BadFrameException(
          "version " + (int) in.getChar(HEADER_VERSION) + ", where " + VERSION + " is known");
    }
    return checked(in.getInt(HEADER_LENGTH), HEADER_BYTES, MAX_FRAME_BYTES, "length");
  }

  /** Applies the frame at the start of a little-endian buffer. */
  public void apply(ByteBuffer in) throws BadFrameException {
    checked(in.limit(), HEADER_BYTES, Integer.MAX_VALUE, "length");
    int end = checked(frameLength(in), 0, in.limit(), "length");
    sequence = in.getInt(HEADER_SEQUENCE);
    requestNumber = in.getInt(HEADER_REQUEST);
    timeNanos = in.getLong(HEADER_TIME);
    utcNanos = in.getLong(HEADER_UTC);
    coordinates =
        AXES.get(checked(in.getChar(HEADER_COORDINATES), 0, AXES.size() - 1, "coordinates"));
    int indexLimit = checked(in.getInt(HEADER_INDEX_LIMIT), 0, MAX_ENTITIES, "index limit");
    if (indexLimit > byIndex.length) {
      byIndex = Arrays.copyOf(byIndex, Math.max(indexLimit, 2 * byIndex.length));
    }
    int descriptions = sectionEnd(in, HEADER_REMOVALS, HEADER_BYTES, REMOVAL_BYTES, end);
    int poses = sectionEnd(in, HEADER_DESCRIPTIONS, descriptions, DESCRIPTION_BYTES, end);
    int parts = sectionEnd(in, HEADER_POSES, poses, POSE_BYTES, end);
    int others = sectionEnd(in, HEADER_PARTS, parts, PART_BYTES, end);
    readRemovals(in, descriptions);
    readDescriptions(in, descriptions, poses);
    readPoses(in, poses, parts);
    for (int at = parts; at < others; at += PART_BYTES) {
      entityOf(in, at).readPart(in, at);
    }
    readPdus(in, others, end);
    checked(in.getInt(HEADER_ENTITIES), size, size, "entity count");
  }

  private static int sectionEnd(ByteBuffer in, int countAt, int start, int recordBytes, int end)
      throws BadFrameException {
    return start
        + recordBytes * checked(in.getInt(countAt), 0, (end - start) / recordBytes, "record count");
  }

  private void readRemovals(ByteBuffer in, int end) throws BadFrameException {
    removed.clear();
    for (int at = HEADER_BYTES; at < end; at += REMOVAL_BYTES) {
      int code = checked(in.get(at + REMOVAL_REASON), 1, REMOVALS.size(), "removal reason");
      removed.add(new Removed(entityOf(in, at).key, REMOVALS.get(code - 1)));
      byIndex[in.getInt(at)] = null;
      size--;
    }
  }

  private void readDescriptions(ByteBuffer in, int start, int end) throws BadFrameException {
    for (int at = start; at < end; at += DESCRIPTION_BYTES) {
      int index = checked(in.getInt(at), 0, byIndex.length - 1, "index");
      if (byIndex[index] == null) {
        byIndex[index] = new HostEntity();
        size++;
      }
      entityOf(in, at).readDescription(in, at);
    }
  }

  private void readPoses(ByteBuffer in, int start, int end) throws BadFrameException {
    for (int at = start; at < end; at += POSE_BYTES) {
      entityOf(in, at).readPose(in, at);
    }
  }

  private void readPdus(ByteBuffer in, int start, int end) throws BadFrameException {
    pdus.clear();
    int at = start;
    for (int left = checked(in.getInt(HEADER_PDUS), 0, end, "PDU count"); left > 0; left--) {
      checked(at, start, end - PDU_PREFIX_BYTES, "PDU offset");
      byte[] pdu =
          new byte
              [checked(in.getInt(at), Pdu.HEADER_BYTES, end - at - PDU_PREFIX_BYTES, "PDU length")];
      in.get(at + PDU_PREFIX_BYTES, pdu);
      pdus.add(pdu);
      at += FrameRecords.pduBytes(pdu.length);
    }
  }

  private HostEntity entityOf(ByteBuffer in, int at) throws BadFrameException {
    HostEntity entity = byIndex[checked(in.getInt(at), 0, byIndex.length - 1, "index")];
    if (entity == null) {
      throw new BadFrameException("an index that was never described");
    }
    return entity;
  }

  private static int checked(int value, int least, int most, String what) throws BadFrameException {
    if (value < least || value > most) {
      throw new BadFrameException(what + " " + Integer.toUnsignedString(value));
    }
    return value;
  }

  public int size() {
    return size;
  }

  /** Visits every entity, without allocating. */
  public void forEach(Consumer<HostEntity> visitor) {
    for (HostEntity entity : byIndex) {
      if (entity != null) {
        visitor.accept(entity);
      }
    }
  }

  /** Every entity, in order of exercise and ID. */
  public List<HostEntity> entities() {
    List<HostEntity> entities = new ArrayList<>(size);
    forEach(entities::add);
    entities.sort(Comparator.comparingLong(entity -> entity.key));
    return entities;
  }

  /** The removals of the last frame. */
  public List<Removed> removed() {
    return Collections.unmodifiableList(removed);
  }

  /** The other PDUs of the last frame, unchanged and in order. */
  public List<byte[]> pdus() {
    return Collections.unmodifiableList(pdus);
  }

  /** Counts this connection's frames from 0. */
  public int sequence() {
    return sequence;
  }

  /** The request that the last frame answers; 0 for a frame at the fixed rate. */
  public int requestNumber() {
    return requestNumber;
  }

  /** When the picture is valid, since the box started. */
  public long timeNanos() {
    return timeNanos;
  }

  /** The same moment by the box's wall clock, since 1970. */
  public long utcNanos() {
    return utcNanos;
  }

  public Coordinates coordinates() {
    return coordinates;
  }
}
