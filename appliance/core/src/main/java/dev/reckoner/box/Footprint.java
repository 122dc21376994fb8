package dev.reckoner.box;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.disfeed.DisFeed;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.math.Nanos;
import dev.reckoner.translate.Translation;

/**
 * What the parts of a box take of the heap, in bytes. A figure by entity is for the dearest kind,
 * which turns and is reckoned in body axes. {@code FootprintTest} measures each of the constants
 * that are not private, and names the one to change when a table has grown or shrunk.
 */
public final class Footprint {
  /** The history of IDs, the senders and the echo sets, when all are full. */
  static final int FIXED_TABLES = 12_100_000;

  /** The radios, emission systems, IFF systems and designators, when all are full. */
  static final int EMITTER_TABLES = 12_000_000;

  // A "slot" is paid for each of max_entities from the start; an "entity" once it is there.
  static final int TABLE_SLOT = 21;
  static final int TABLE_ENTITY = 555;
  static final int FRAME_HOST_SLOT = 3;
  static final int VIEW_SLOT = 11;
  static final int VIEW_ENTITY = 246;
  static final int SMOOTHING_ENTITY = 38;
  static final int DIS_HOST_SLOT = 61;
  static final int DIS_HOST_ENTITY = 313;

  /** What the box keeps to publish an entity with no parts, beside its place in the table. */
  public static final int PUBLISHED_ENTITY = 3500;

  /** Its position and rank, kept once for all the hosts that filter by range. */
  private static final int RANGED_ENTITY = 44;

  /** Netty, the logger, the configuration, telemetry and TLS. */
  private static final int PROGRAM = 12 << 20;

  /** The most variable records that the table keeps. */
  private static final int MAX_RECORDS = 2 << 20;

  /** A record in the table, with the link to its rate. */
  private static final int TABLE_RECORD = VariableRecord.BYTES + 1;

  /** Its record in a frame, its time, value and rate, and two links. */
  private static final int MOVING_PART = FrameFormat.PART_BYTES + 24;

  /** A DIS host's memory of radio and emitter state, of who is talking, and of delays. */
  private static final int DIS_HOST_TABLES = 512 << 10;

  /** A queue grows by doubling, so this is the last step of the longest. */
  private static final int QUEUE_STEP = FrameFeed.MAX_BACKLOG_BYTES / 2;

  /** What a queue stores beside each record. */
  private static final int QUEUED = 20;

  private Footprint() {}

  /** A box with no hosts and no entities. A slow dump can keep a recorder's worth of old pages. */
  public static long emptyBox(int slots, int recorderBytes) {
    return PROGRAM + FIXED_TABLES + EMITTER_TABLES + 2L * recorderBytes + (long) slots * TABLE_SLOT;
  }

  /** The same with a full table, and as many variable records as that keeps. */
  public static long fullBox(int slots, int recorderBytes) {
    long records = Math.min(MAX_RECORDS, (long) slots * EntityStatePdu.MAX_RECORDS);
    return emptyBox(slots, recorderBytes)
        + (long) slots * (TABLE_ENTITY + RANGED_ENTITY)
        + records * TABLE_RECORD;
  }

  /**
   * A frame host that is shown this many entities, with its {@link #frameHostSurge} but no view.
   */
  public static long frameHost(int slots, int entities) {
    return (long) slots * FRAME_HOST_SLOT + frameHostSurge(entities);
  }

  /**
   * The poses of this many entities with so many records, which hosts with the same settings share.
   */
  public static long view(FrameSettings settings, int slots, int entities, long records) {
    return (long) slots * VIEW_SLOT + viewGrowth(settings, entities, records);
  }

  /** What the first frame that holds them adds to a view. A part that moves takes two records. */
  public static long viewGrowth(FrameSettings settings, int entities, long records) {
    return (long) entities * (VIEW_ENTITY + (settings.smoothingS() > 0 ? SMOOTHING_ENTITY : 0))
        + records / 2 * MOVING_PART;
  }

  /** What a frame host can gain at once: a longer backlog, and a removal for every entity. */
  public static long frameHostSurge(int entities) {
    return QUEUE_STEP + 2L * entities * 2 * Long.BYTES;
  }

  /** The first frame, which describes every entity and is the largest. It is not on the heap. */
  public static long firstFrame(int entities, long records) {
    return FrameFormat.HEADER_BYTES
        + (long) entities * (FrameFormat.DESCRIPTION_BYTES + FrameFormat.POSE_BYTES)
        + records * FrameFormat.PART_BYTES;
  }

  /** The buffer for a frame, with room for the next ones to grow. */
  public static long frameBuffer(long frameBytes) {
    return frameBytes + frameBytes / 32 + (1 << 16);
  }

  /**
   * A DIS host while the table holds this many entities, with its {@link #disHostSurge}. Under a
   * cap it knows only some at a time, but keeps the space for each that it has known.
   */
  public static long disHost(DisHostSettings settings, int slots, int entities) {
    return DIS_HOST_TABLES
        + (settings.translation().equals(Translation.NONE) ? 0 : Translation.MAX_BYTES)
        + (long) slots * DIS_HOST_SLOT
        + (long) settings.maxPacketsPerSecond() * Long.BYTES
        + (long) entities * DIS_HOST_ENTITY
        + disHostSurge(Math.min(entities, mostKnown(settings)), 0);
  }

  /** What a DIS host can gain at once: a longer queue, and a final PDU for every entity. */
  public static long disHostSurge(int entities, long records) {
    return QUEUE_STEP
        + 2 * ((long) entities * (QUEUED + EntityStatePdu.BYTES) + records * VariableRecord.BYTES);
  }

  /** A frame host at its largest: shown a full table in a view of its own, with a full backlog. */
  public static long fullFrameHost(FrameSettings settings, int slots) {
    return frameHost(slots, slots)
        + view(settings, slots, slots, 0)
        + FrameFeed.MAX_BACKLOG_BYTES
        + FrameFeed.MAX_STATE_BYTES;
  }

  /** A DIS host at its largest: told of a full table, and with full queues. */
  public static long fullDisHost(DisHostSettings settings, int slots) {
    return disHost(settings, slots, slots) + DisFeed.MAX_QUEUE_BYTES;
  }

  /** A host knows no more entities than its cap can carry heartbeats for, a second late. */
  private static int mostKnown(DisHostSettings settings) {
    int statesPerPacket = Math.max(1, settings.bundleBytes() / EntityStatePdu.BYTES);
    double heartbeatS = Nanos.toSeconds(settings.heartbeatNanos());
    return settings.isCapped()
        ? (int) ((heartbeatS + 1) * settings.maxPacketsPerSecond() * statesPerPacket)
        : Integer.MAX_VALUE;
  }
}
