package dev.reckoner.framefeed;

import static dev.reckoner.frame.FrameFormat.DESCRIPTION_BYTES;
import static dev.reckoner.frame.FrameFormat.HEADER_BYTES;
import static dev.reckoner.frame.FrameFormat.HEADER_DESCRIPTIONS;
import static dev.reckoner.frame.FrameFormat.HEADER_ENTITIES;
import static dev.reckoner.frame.FrameFormat.HEADER_INDEX_LIMIT;
import static dev.reckoner.frame.FrameFormat.HEADER_LENGTH;
import static dev.reckoner.frame.FrameFormat.HEADER_MAGIC;
import static dev.reckoner.frame.FrameFormat.HEADER_NEXT_LEAST_BYTES;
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
import static dev.reckoner.frame.FrameFormat.PART_BYTES;
import static dev.reckoner.frame.FrameFormat.POSE_BYTES;
import static dev.reckoner.frame.FrameFormat.REMOVAL_BYTES;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.Cable;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.feed.Removal;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.host.HostFeed;
import dev.reckoner.host.Schedule;
import dev.reckoner.interest.Verdict;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.poses.PoseSettings;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.poses.PoseTaker;
import dev.reckoner.poses.Records;
import dev.reckoner.poses.View;
import dev.reckoner.world.Entity;
import dev.reckoner.world.Origin;
import dev.reckoner.world.WorldListener;
import java.nio.ByteBuffer;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/** Gives one host the world as frames: what has changed since its last, and every moving pose. */
public final class FrameFeed extends HostFeed implements PoseTaker {
  /** PDUs waiting for a host that does not read or ask. Past this, it is disconnected. */
  public static final int MAX_BACKLOG_BYTES = 8 << 20;

  /** A host that leaves one frame unread for this long is disconnected. */
  public static final long MAX_STALL_NANOS = 30 * Nanos.SECOND;

  /** Replies are spaced by their size, so that a host that asks without pause starves nobody. */
  private static final long REPLY_GAP_NANOS_PER_POSE = 100;

  private static final int DESCRIBED = FIRST_FLAG;
  private static final int DESCRIBE = FIRST_FLAG << 1;
  private static final int POSE = FIRST_FLAG << 2;

  /** All its parts are wanted, and not just those that move. */
  private static final int ALL_PARTS = FIRST_FLAG << 3;

  private final PoseStage stage;
  private final FrameSink sink;
  private final PoseSettings poseSettings;
  private final Entity visited;
  private final RecordQueue pdus = new RecordQueue(MAX_BACKLOG_BYTES);

  /**
   * Two numbers for each entity that was described and has gone: its key, then its slot and reason.
   */
  private final LongArrayList removals = new LongArrayList();

  private FrameSettings settings;
  private Schedule schedule;
  private View view;
  private int entitiesHeld;
  private int pduBytes;
  private int sequence;
  private int promisedBytes;
  private long sentAtNanos;
  private boolean abandoned;
  private boolean hostTimed;
  private int waitingRequest;
  private long waitingLeadNanos;

  // The frame that is being made.
  private @Nullable ByteBuffer frame;
  private long validAtNanos;
  private int descriptions;
  private int mostPartBytes;
  private int posesAt;
  private int partsAt;
  private int frameBytes;

  public FrameFeed(
      String name,
      Origin origin,
      PoseStage stage,
      FrameSettings settings,
      FrameSink sink,
      long nowNanos) {
    super(name, origin, stage);
    this.stage = stage;
    this.sink = sink;
    this.settings = settings;
    visited = table.newView();
    sentAtNanos = nowNanos;
    poseSettings = settings.poses();
    view = stage.join(this, poseSettings, settings);
    schedule = new Schedule(settings.rateHz(), nowNanos);
    interest.reconfigure(settings.interest(), nowNanos);
  }

  @Override
  public CoreFigure countedIn() {
    return CoreFigure.FRAME_HOSTS;
  }

  /** The poses that it is given, perhaps with other hosts. */
  public View view() {
    return view;
  }

  @Override
  public void close() {
    abandoned = true;
    frame = null;
    leaveView();
    super.close();
  }

  private void leaveView() {
    for (int slot = nextFlagged(0, DESCRIBED); slot >= 0; slot = nextFlagged(slot + 1, DESCRIBED)) {
      view.release(slot);
    }
    stage.leave(this, view);
  }

  /** Takes a new rate and interest. The axes and smoothing stay as the host first got them. */
  public void reconfigure(FrameSettings newSettings, long nowNanos) {
    if (newSettings.rateHz() != settings.rateHz()) {
      schedule = new Schedule(newSettings.rateHz(), nowNanos);
    }
    settings = newSettings;
    interest.reconfigure(newSettings.interest(), nowNanos);
  }

  @Override
  protected void changed(Entity entity, int changes, long nowNanos) {
    int bits = flags[entity.slot()] | POSE;
    bits |= (changes & WorldListener.DESCRIPTION) != 0 ? DESCRIBE : 0;
    bits |= (changes & WorldListener.RECORDS) != 0 && entity.recordCount() > 0 ? ALL_PARTS : 0;
    flags[entity.slot()] = (byte) bits;
  }

  @Override
  protected boolean lost(Entity entity, Removal why, long nowNanos) {
    if ((flags[entity.slot()] & DESCRIBED) == 0) {
      return false;
    }
    view.release(entity.slot());
    entitiesHeld--;
    removals.addLong(entity.key());
    removals.addLong((long) entity.slot() << Byte.SIZE | why.code());
    return true;
  }

  @Override
  protected void pass(byte[] data, int at, int length, int attributeAt, int count, long nowNanos) {
    if (attributeAt < 0) {
      queue(data, at, length);
      return;
    }
    if (count == 2) {
      queue(data, at, Pdu.length(data, at));
    }
    queue(data, attributeAt, at + length - attributeAt);
  }

  private void queue(byte[] data, int at, int length) {
    if (pdus.offer(0, 0, data, at, length)) {
      pduBytes += FrameFormat.pduBytes(length);
      counters.increment(HostFigure.PDUS_QUEUED);
    } else {
      counters.increment(HostFigure.dropped(PduClass.of(Pdu.type(data, at))));
      abandon("over " + (MAX_BACKLOG_BYTES >> 20) + " MiB of PDUs are waiting for it");
    }
  }

  private void abandon(String why) {
    if (!abandoned) {
      abandoned = true;
      sink.abandon(why);
    }
  }

  /**
   * Asks for the world as of now plus the lead, and ends frames at the fixed rate. The box's next
   * advance replies. A request that is still waiting is replaced.
   */
  public void request(int requestNumber, long leadNanos) {
    // At times of its own, a host would disturb the others' smoothing, or pay for their entities.
    if (!hostTimed
        && !abandoned
        && (poseSettings.smoothingS() > 0 || settings.interest().dependsOnPlace())) {
      leaveView();
      view = stage.join(this, poseSettings, origin());
      for (int slot = nextFlagged(0, DESCRIBED);
          slot >= 0;
          slot = nextFlagged(slot + 1, DESCRIBED)) {
        view.hold(slot);
        flags[slot] |= POSE;
      }
    }
    hostTimed = true;
    waitingRequest = requestNumber;
    waitingLeadNanos = leadNanos;
  }

  private long replyAllowedNanos() {
    return waitingRequest == 0 || sink.isBusy()
        ? Nanos.NEVER
        : sentAtNanos
            + REPLY_GAP_NANOS_PER_POSE * (Math.max(0, promisedBytes - HEADER_BYTES) / POSE_BYTES);
  }

  @Override
  public boolean hasFrameDue(long nowNanos) {
    return !abandoned && nowNanos >= Math.min(schedule.dueNanos(), replyAllowedNanos());
  }

  @Override
  public void planFrame(long nowNanos) {
    if (abandoned) {
      return;
    }
    boolean due = schedule.take(nowNanos) > 0 && !hostTimed;
    if (sink.isBusy()) {
      counters.add(HostFigure.FRAMES_SKIPPED, due ? 1 : 0);
      if (nowNanos - sentAtNanos > MAX_STALL_NANOS) {
        abandon("it has not read a frame for " + MAX_STALL_NANOS / Nanos.SECOND + " s");
      }
    } else if (due || nowNanos >= replyAllowedNanos()) {
      validAtNanos = due ? schedule.lastDueNanos() : nowNanos + waitingLeadNanos;
      interest.sweep(nowNanos);
      measureChanges();
      view.order(this, validAtNanos);
    }
  }

  /** Works out the room that the changes need, and has the view read them. */
  private void measureChanges() {
    descriptions = 0;
    mostPartBytes = 0;
    for (int slot = nextFlagged(0, ~DESCRIBED);
        slot >= 0;
        slot = nextFlagged(slot + 1, ~DESCRIBED)) {
      int bits = flags[slot];
      if ((bits & DESCRIBED) == 0) {
        flags[slot] |= DESCRIBED;
        view.hold(slot);
        entitiesHeld++;
      }
      if ((bits & POSE) != 0) {
        view.refresh(slot);
      }
      descriptions += (bits & DESCRIBE) != 0 ? 1 : 0;
      if ((bits & ALL_PARTS) != 0) {
        mostPartBytes += visited.moveTo(slot).recordCount() * PART_BYTES;
      }
    }
  }

  @Override
  public void begin(int mostPoses, int mostMovingParts) {
    posesAt =
        frameBytes =
            HEADER_BYTES + removals.size() / 2 * REMOVAL_BYTES + descriptions * DESCRIPTION_BYTES;
    int mostBytes =
        posesAt
            + Math.min(mostPoses, entitiesHeld) * POSE_BYTES
            + mostMovingParts * PART_BYTES
            + mostPartBytes
            + pduBytes;
    frame = abandoned ? null : sink.buffer(Math.max(mostBytes, promisedBytes));
  }

  @Override
  public void take(Records records) {
    if (frame == null) {
      return;
    }
    int runStart = 0;
    if (entitiesHeld < view.entitiesHeld()) {
      for (int i = 0; i < records.size(); i++) {
        if ((flags[records.slot(i)] & DESCRIBED) == 0) {
          frameBytes = runStart < i ? records.copyTo(frame, frameBytes, runStart, i) : frameBytes;
          runStart = i + 1;
        }
      }
    }
    frameBytes = records.copyTo(frame, frameBytes, runStart, records.size());
  }

  @Override
  public void endPoses() {
    partsAt = frameBytes;
  }

  @Override
  public void missedRest(int slot) {
    flags[slot] |= (byte) ((flags[slot] & DESCRIBED) != 0 ? POSE : 0);
  }

  @Override
  public long send(long nowNanos) {
    ByteBuffer out = frame;
    if (out != null) {
      frame = null;
      int length = finish(out);
      waitingRequest = 0;
      sentAtNanos = nowNanos;
      sent.add(length, Cable.packetsOfFrame(length), nowNanos);
      sink.send(length);
    }
    return abandoned ? Nanos.NEVER : Math.min(schedule.dueNanos(), replyAllowedNanos());
  }

  /** Writes all that goes before and after the poses, and returns the frame's length. */
  private int finish(ByteBuffer out) {
    int poses = (partsAt - posesAt) / POSE_BYTES;
    writeHeader(out, poses);
    int at = writePdus(out, writeChanges(out, writeRemovals(out)));
    // The host may be waiting for as many bytes as the last frame promised.
    for (; at < promisedBytes; at += Long.BYTES) {
      out.putLong(at, 0);
    }
    promisedBytes = HEADER_BYTES + Math.max(0, poses - view.posesEnded()) * POSE_BYTES;
    out.putInt(HEADER_NEXT_LEAST_BYTES, promisedBytes);
    out.putInt(HEADER_LENGTH, at);
    return at;
  }

  private void writeHeader(ByteBuffer out, int poses) {
    out.putInt(HEADER_MAGIC, MAGIC);
    out.putChar(HEADER_VERSION, (char) FrameFormat.PLAIN_VERSION);
    out.putInt(HEADER_SEQUENCE, sequence++);
    out.putLong(HEADER_TIME, validAtNanos);
    out.putLong(HEADER_UTC, validAtNanos + stage.utcOffsetNanos());
    out.putInt(HEADER_REQUEST, waitingRequest);
    out.putInt(HEADER_REMOVALS, removals.size() / 2);
    out.putInt(HEADER_DESCRIPTIONS, descriptions);
    out.putInt(HEADER_POSES, poses);
    out.putInt(HEADER_PDUS, pdus.size());
    out.putInt(HEADER_ENTITIES, interest.count(Verdict.DELIVERED));
    out.putLong(HEADER_INDEX_LIMIT, table.slotLimit());
    FrameRecords.axes(out, poseSettings);
  }

  private int writeRemovals(ByteBuffer out) {
    int at = HEADER_BYTES;
    for (int i = 0; i < removals.size(); i += 2) {
      int slot = (int) (removals.getLong(i + 1) >>> Byte.SIZE);
      int code = (byte) removals.getLong(i + 1);
      at = FrameRecords.removal(out, at, slot, removals.getLong(i), code);
      settle(code == Removal.DEACTIVATED.code() ? 1 : 0, HostFigure.PDUS_DELIVERED);
    }
    removals.clear();
    return at;
  }

  /** Writes descriptions and parts, clears the marks of change, and returns where the parts end. */
  private int writeChanges(ByteBuffer out, int descriptionsAt) {
    int description = descriptionsAt;
    int part = frameBytes;
    int reports = 0;
    for (int slot = nextFlagged(0, ~DESCRIBED);
        slot >= 0;
        slot = nextFlagged(slot + 1, ~DESCRIBED)) {
      int bits = flags[slot];
      if ((bits & DESCRIBE) != 0) {
        description = FrameRecords.description(out, description, visited.moveTo(slot));
      }
      if ((bits & ALL_PARTS) != 0) {
        Records parts = view.stillParts(visited.moveTo(slot));
        part = parts.copyTo(out, part, 0, parts.size());
      }
      reports += bits & UNSENT;
      flags[slot] = DESCRIBED;
    }
    settle(reports, HostFigure.PDUS_DELIVERED);
    out.putInt(HEADER_PARTS, (part - partsAt) / PART_BYTES);
    return part;
  }

  private int writePdus(ByteBuffer out, int start) {
    int at = start;
    settle(pdus.size(), HostFigure.PDUS_DELIVERED);
    for (; !pdus.isEmpty(); pdus.remove()) {
      at = FrameRecords.pdu(out, at, pdus.data(), pdus.offset(), pdus.length());
    }
    pduBytes = 0;
    return at;
  }
}
