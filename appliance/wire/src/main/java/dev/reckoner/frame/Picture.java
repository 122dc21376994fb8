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

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.feed.Removal;
import dev.reckoner.geodesy.Place;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  private final List<HostEntity> described = new ArrayList<>();
  private final List<Shot> shots = new ArrayList<>();
  private final Map<Long, HostEntity> byKey = new HashMap<>();
  private final HostPieces pieces = new HostPieces();
  private final HostMovingParts movingParts = new HostMovingParts();
  private @Nullable HostEntity[] byIndex = new HostEntity[0];
  private int size;
  private int skipped;
  private boolean newsWasShown;
  private boolean hasHadRuns;
  private boolean posesAreUnfinished;
  private long periodNanos;
  private Place origin = new Place(0, 0, 0);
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
    int version = in.getChar(HEADER_VERSION);
    if (version != FrameFormat.PLAIN_VERSION && version != VERSION) {
      throw new BadFrameException("version " + version + ", where 1 and 2 are known");
    }
    int length = checked(in.getInt(HEADER_LENGTH), HEADER_BYTES, MAX_FRAME_BYTES, "length");
    return checked(length, Pdu.aligned(length), MAX_FRAME_BYTES, "length");
  }

  /** Applies the frame at the start of a little-endian buffer. */
  public void apply(ByteBuffer in) throws BadFrameException {
    skip(in);
    show();
  }

  /** Makes the frame that was last skipped count as applied, once it has proved to be fresh. */
  public void show() {
    finishPoses();
    showNews();
  }

  /**
   * Applies a frame but leaves its poses unfinished, for a host that looks at few of them. Such a
   * host calls {@link #finishPose} before it reads one.
   */
  public void applyNews(ByteBuffer in) throws BadFrameException {
    skip(in);
    showNews();
  }

  private void showNews() {
    skipped--;
    described.removeIf(entity -> !entity.listed);
    for (int i = 0; i < described.size(); i++) {
      described.get(i).shown = true;
      described.get(i).listed = false;
    }
    newsWasShown = true;
  }

  /**
   * Takes a frame that is too old to show. Its removals, descriptions, shots and PDUs come with
   * those of the next one applied, and the poses are unfinished until then or {@link #finishPoses}.
   */
  public void skip(ByteBuffer in) throws BadFrameException {
    read(in);
    skipped++;
  }

  /** Brings every pose to the time of the last frame, if that was skipped. */
  public void finishPoses() {
    for (int index = 0; posesAreUnfinished && index < byIndex.length; index++) {
      HostEntity entity = byIndex[index];
      if (entity != null) {
        finishPose(index, entity);
      }
    }
    if (posesAreUnfinished) {
      movingParts.advance(timeNanos);
    }
    posesAreUnfinished = false;
  }

  /** Brings one entity of this picture, apart from its parts, to the time of the last frame. */
  public void finishPose(HostEntity entity) {
    if (posesAreUnfinished && byIndex[entity.index] == entity) {
      finishPose(entity.index, entity);
    }
  }

  private void finishPose(int index, HostEntity entity) {
    pieces.evaluate(index, entity, timeNanos, coordinates == Coordinates.GEODETIC);
    entity.advance(timeNanos);
  }

  /** Removes every entity as timed out, so that the picture can take a new connection's frames. */
  public void lose() {
    forgetShownNews();
    for (int index = 0; index < byIndex.length; index++) {
      HostEntity entity = byIndex[index];
      if (entity != null) {
        remove(index, entity, Removal.TIMED_OUT);
      }
    }
    described.clear();
    sequence = skipped = requestNumber = 0;
    newsWasShown = true;
  }

  private void forgetShownNews() {
    if (newsWasShown) {
      newsWasShown = false;
      removed.clear();
      described.clear();
      shots.clear();
      pdus.clear();
    }
  }

  private void read(ByteBuffer in) throws BadFrameException {
    forgetShownNews();
    checked(in.limit(), HEADER_BYTES, Integer.MAX_VALUE, "length");
    int end = checked(frameLength(in), 0, in.limit(), "length");
    sequence = in.getInt(HEADER_SEQUENCE);
    requestNumber = in.getInt(HEADER_REQUEST);
    timeNanos = in.getLong(HEADER_TIME);
    utcNanos = in.getLong(HEADER_UTC);
    coordinates = AXES.get(checked(in.getChar(HEADER_COORDINATES), 0, AXES.size() - 1, "axes"));
    int indexLimit = checked(in.getInt(HEADER_INDEX_LIMIT), 0, MAX_ENTITIES, "index limit");
    if (indexLimit > byIndex.length) {
      byIndex = Arrays.copyOf(byIndex, Math.max(indexLimit, 2 * byIndex.length));
      pieces.reserve(hasHadRuns ? byIndex.length : 0);
    }
    readOrigin(in);
    int descriptions = sectionEnd(in, HEADER_REMOVALS, HEADER_BYTES, REMOVAL_BYTES, end);
    int runs = sectionEnd(in, HEADER_DESCRIPTIONS, descriptions, DESCRIPTION_BYTES, end);
    int poses =
        in.getChar(HEADER_VERSION) == VERSION
            ? sectionEnd(in, FrameFormat.HEADER_RUN_BYTES, runs, 1, end)
            : runs;
    int parts = sectionEnd(in, HEADER_POSES, poses, POSE_BYTES, end);
    int others = sectionEnd(in, HEADER_PARTS, parts, PART_BYTES, end);
    readRemovals(in, descriptions);
    readDescriptions(in, descriptions, runs);
    readRuns(in, runs, poses);
    readPoses(in, poses, parts);
    for (int at = parts; at < others; at += PART_BYTES) {
      entityOf(in, at).readPart(in, at);
    }
    readPdus(in, others, end);
    checked(in.getInt(HEADER_ENTITIES), size, size, "entity count");
    posesAreUnfinished = hasHadRuns;
  }

  private void readOrigin(ByteBuffer in) {
    double latitude = in.getDouble(FrameFormat.HEADER_ORIGIN);
    double longitude = in.getDouble(FrameFormat.HEADER_ORIGIN + 8);
    double heightM = in.getDouble(FrameFormat.HEADER_ORIGIN + 16);
    if (latitude != origin.latitudeDegrees()
        || longitude != origin.longitudeDegrees()
        || heightM != origin.heightM()) {
      origin = new Place(latitude, longitude, heightM);
    }
  }

  private static int sectionEnd(ByteBuffer in, int countAt, int start, int recordBytes, int end)
      throws BadFrameException {
    return start
        + recordBytes * checked(in.getInt(countAt), 0, (end - start) / recordBytes, "record count");
  }

  private void readRemovals(ByteBuffer in, int end) throws BadFrameException {
    for (int at = HEADER_BYTES; at < end; at += REMOVAL_BYTES) {
      int code = checked(in.get(at + REMOVAL_REASON), 1, REMOVALS.size(), "removal reason");
      remove(in.getInt(at), entityOf(in, at), REMOVALS.get(code - 1));
    }
  }

  private void remove(int index, HostEntity entity, Removal reason) {
    if (entity.shown) {
      removed.add(new Removed(entity.key, reason));
    }
    entity.listed = false;
    entity.stopParts(0);
    byIndex[index] = null;
    byKey.remove(entity.key, entity);
    endPiece(index);
    size--;
  }

  private void endPiece(int index) {
    if (hasHadRuns) {
      pieces.end(index);
    }
  }

  private void readDescriptions(ByteBuffer in, int start, int end) throws BadFrameException {
    for (int at = start; at < end; at += DESCRIPTION_BYTES) {
      int index = checked(in.getInt(at), 0, byIndex.length - 1, "index past its limit:");
      HostEntity entity = byIndex[index];
      if (entity == null) {
        entity = byIndex[index] = new HostEntity();
        entity.index = index;
        byKey.put(HostEntity.readKey(in, at), entity);
        size++;
      } else if (entity.key != HostEntity.readKey(in, at)) {
        byKey.remove(entity.key, entity);
        byKey.put(HostEntity.readKey(in, at), entity);
      }
      entity.readDescription(in, at);
      if (!entity.listed) {
        entity.listed = true;
        described.add(entity);
      }
    }
  }

  private void readRuns(ByteBuffer in, int start, int end) throws BadFrameException {
    checked((end - start) % Long.BYTES, 0, 0, "bytes after the runs");
    for (int at = start; at < end; ) {
      int first = at + FrameFormat.RUN_HEADER_BYTES;
      int recordBytes =
          checked(in.getChar(at + FrameFormat.RUN_RECORD_BYTES), 4, 0xFFFF, "record size");
      int count =
          checked(
              in.getChar(at + FrameFormat.RUN_COUNT),
              0,
              (end - first) / recordBytes,
              "record count");
      readRun(in, at, recordBytes, first + count * recordBytes);
      at = first + Pdu.aligned(count * recordBytes);
    }
  }

  private void readRun(ByteBuffer in, int run, int recordBytes, int end) throws BadFrameException {
    int kind = in.get(run);
    int first = run + FrameFormat.RUN_HEADER_BYTES;
    int rightBytes =
        switch (kind) {
          case FrameFormat.KIND_MOVING_PARTS -> FrameFormat.MOVING_PART_BYTES;
          case FrameFormat.KIND_RATES -> FrameFormat.RATES_BYTES;
          case FrameFormat.KIND_SHOTS -> Shot.BYTES;
          case FrameFormat.KIND_PERIOD -> Long.BYTES;
          default -> recordBytes;
        };
    checked(recordBytes, rightBytes, rightBytes, "record size");
    if (kind <= FrameFormat.KIND_RATES && !hasHadRuns) {
      hasHadRuns = true;
      pieces.reserve(byIndex.length);
    }
    if (kind == FrameFormat.KIND_PIECES) {
      readPieces(in, run, recordBytes, end);
      return;
    }
    for (int at = first; at < end; at += recordBytes) {
      switch (kind) {
        case FrameFormat.KIND_MOVING_PARTS ->
            movingParts.start(entityOf(in, at).readPart(in, at), in, at, timeNanos);
        case FrameFormat.KIND_RATES -> entityOf(in, at).readRates(in, at, timeNanos);
        case FrameFormat.KIND_SHOTS -> shots.add(Shot.read(in, at));
        case FrameFormat.KIND_PERIOD -> periodNanos = in.getLong(at);
        default -> {}
      }
    }
  }

  private void readPieces(ByteBuffer in, int run, int recordBytes, int end)
      throws BadFrameException {
    HostPieces.Shape shape =
        new HostPieces.Shape(
            checked(
                in.get(run + FrameFormat.RUN_POSITION_TERMS), 1, FrameFormat.MAX_TERMS, "terms"),
            checked(
                in.get(run + FrameFormat.RUN_VELOCITY_TERMS), 0, FrameFormat.MAX_TERMS, "terms"),
            checked(
                in.get(run + FrameFormat.RUN_ORIENTATION_TERMS),
                1,
                FrameFormat.MAX_TERMS,
                "terms"));
    int rightBytes = FrameFormat.pieceBytes(shape.terms());
    checked(recordBytes, rightBytes, rightBytes, "record size");
    for (int at = run + FrameFormat.RUN_HEADER_BYTES; at < end; at += recordBytes) {
      entityOf(in, at);
      pieces.put(in.getInt(at), shape, in, at, timeNanos);
    }
  }

  private void readPoses(ByteBuffer in, int start, int end) throws BadFrameException {
    for (int at = start; at < end; at += POSE_BYTES) {
      entityOf(in, at).readPose(in, at);
      endPiece(in.getInt(at));
    }
  }

  private void readPdus(ByteBuffer in, int start, int end) throws BadFrameException {
    int at = start;
    for (int left = checked(in.getInt(HEADER_PDUS), 0, end, "PDU count"); left > 0; left--) {
      checked(at, start, end - PDU_PREFIX_BYTES, "PDU offset");
      byte[] pdu =
          new byte
              [checked(in.getInt(at), Pdu.HEADER_BYTES, end - at - PDU_PREFIX_BYTES, "PDU length")];
      in.get(at + PDU_PREFIX_BYTES, pdu);
      pdus.add(pdu);
      at += FrameFormat.pduBytes(pdu.length);
    }
  }

  private HostEntity entityOf(ByteBuffer in, int at) throws BadFrameException {
    int index = in.getInt(at);
    HostEntity entity = index >= 0 && index < byIndex.length ? byIndex[index] : null;
    if (entity == null) {
      throw new BadFrameException(
          "a removal, pose or part with the unknown index " + Integer.toUnsignedString(index));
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

  /** The entity with this {@link EntityKey}, such as a shot's firer. */
  public Optional<HostEntity> find(long key) {
    return Optional.ofNullable(byKey.get(key));
  }

  /** The entity {@code site:application:entity} of this exercise. */
  public Optional<HostEntity> find(int exercise, String id) {
    return find(EntityKey.inExercise(exercise, EntityKey.parseId(id)));
  }

  /** An entity with this marking, in any letter case. It looks at each entity in turn. */
  public Optional<HostEntity> findMarked(String marking) {
    return Arrays.stream(byIndex)
        .filter(entity -> entity != null && entity.marking().equalsIgnoreCase(marking))
        .findFirst();
  }

  /** The removals of the last frame. */
  public List<Removed> removed() {
    return Collections.unmodifiableList(removed);
  }

  /** The entities that the last frame added, or that look different since it. */
  public List<HostEntity> described() {
    return Collections.unmodifiableList(described);
  }

  /** The Fires and Detonations of the last frame, in order. They are among its PDUs too. */
  public List<Shot> shots() {
    return Collections.unmodifiableList(shots);
  }

  /** The time between frames at the fixed rate; 0 until a frame has given it. */
  public long periodNanos() {
    return periodNanos;
  }

  /** Of local axes. */
  public Place origin() {
    return origin;
  }

  /** The other PDUs of the last frame, unchanged and in order. */
  public List<byte[]> pdus() {
    return Collections.unmodifiableList(pdus);
  }

  /** Counts this connection's frames from 0, leaving out those that were skipped. */
  public int sequence() {
    return sequence - skipped;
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
