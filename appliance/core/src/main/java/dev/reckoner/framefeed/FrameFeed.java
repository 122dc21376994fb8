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
import static dev.reckoner.frame.FrameFormat.VERSION;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.feed.Removal;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.host.HostFeed;
import dev.reckoner.host.Schedule;
import dev.reckoner.interest.Verdict;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.HostCounter;
import dev.reckoner.world.Entity;
import dev.reckoner.world.World;
import dev.reckoner.world.WorldListener;
import java.nio.ByteBuffer;
import org.agrona.collections.IntArrayList;

/** Gives one host the world as frames: what has changed since its last, and every moving pose. */
public final class FrameFeed extends HostFeed {
  /** PDUs waiting for a host that does not read or ask. Past this, it is disconnected. */
  public static final int MAX_BACKLOG_BYTES = 8 << 20;

  /** A host that leaves one frame unread for this long is disconnected. */
  public static final long MAX_STALL_NANOS = 30 * Nanos.SECOND;

  /** Replies are spaced by their size, so that a host that asks without pause starves nobody. */
  private static final long REPLY_GAP_NANOS_PER_POSE = 100;

  private static final int DESCRIBED = FIRST_FLAG;
  private static final int DESCRIBE = FIRST_FLAG << 1;
  private static final int POSE = FIRST_FLAG << 2;

  private static final int ALL_PARTS = FIRST_FLAG << 3;
  private static final int PARTS_MOVE = FIRST_FLAG << 4;

  private final World world;
  private final FrameSink sink;
  private final PoseWriter poseWriter;
  private final RecordQueue pdus = new RecordQueue(MAX_BACKLOG_BYTES);
  private final RecordQueue removals = new RecordQueue(Integer.MAX_VALUE);
  private final IntArrayList described = new IntArrayList();
  private final IntArrayList withParts = new IntArrayList();
  private final byte[] reason = new byte[1];
  private FrameSettings settings;
  private Schedule schedule;
  private int pduBytes;
  private int sequence;
  private int promisedBytes;
  private long sentAtNanos;
  private boolean abandoned;
  private boolean hostTimed;
  private int waitingRequest;
  private long waitingLeadNanos;

  public FrameFeed(
      String name, int number, World world, FrameSettings settings, FrameSink sink, long nowNanos) {
    super(name, number, world.entities());
    this.world = world;
    this.sink = sink;
    sentAtNanos = nowNanos;
    this.settings = settings;
    poseWriter = new PoseWriter(table, settings);
    schedule = new Schedule(settings.rateHz(), nowNanos);
    interest.reconfigure(settings.interest(), nowNanos);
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
    int bits = (flags[entity.slot()] & ~PARTS_MOVE) | POSE;

    bits |= entity.partsMove() ? PARTS_MOVE : 0;
    bits |= (changes & WorldListener.DESCRIPTION) != 0 ? DESCRIBE : 0;
    bits |= (changes & WorldListener.RECORDS) != 0 && entity.recordCount() > 0 ? ALL_PARTS : 0;
    flags[entity.slot()] = (byte) bits;
  }

  @Override
  protected boolean lost(Entity entity, Removal why, long nowNanos) {
    poseWriter.remove(entity.slot());
    // One removal for each entity described, so this queue is no longer than the table.
    reason[0] = (byte) why.code();
    return (flags[entity.slot()] & DESCRIBED) != 0
        && removals.offer(entity.slot(), entity.key(), reason, 0, 1);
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

  @Override
  protected void offerStray(byte[] data, int at, int length, long nowNanos) {}

  private void queue(byte[] data, int at, int length) {
    if (pdus.offer(0, 0, data, at, length)) {
      pduBytes += FrameFormat.pduBytes(length);
      counters.increment(HostCounter.PDUS_QUEUED);
    } else {
      counters.increment(HostCounter.dropped(PduClass.of(Pdu.type(data, at))));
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
   * Asks for the world as of now plus the lead, and ends frames at the fixed rate. The next {@link
   * #advance} replies. A request that is still waiting is replaced.
   */
  public void request(int requestNumber, long leadNanos) {
    hostTimed = true;
    waitingRequest = requestNumber;
    waitingLeadNanos = leadNanos;
  }

  @Override
  public long advance(long nowNanos) {
    boolean due = schedule.take(nowNanos) > 0 && !hostTimed;
    if (sink.isBusy()) {
      counters.add(HostCounter.FRAMES_SKIPPED, due ? 1 : 0);
      if (nowNanos - sentAtNanos > MAX_STALL_NANOS) {
        abandon("it has not read a frame for " + MAX_STALL_NANOS / Nanos.SECOND + " s");
      }
    } else if (due) {
      send(schedule.lastDueNanos(), 0, nowNanos);
    } else if (waitingRequest != 0) {
      long allowedNanos = sentAtNanos + REPLY_GAP_NANOS_PER_POSE * poseWriter.size();
      if (nowNanos < allowedNanos) {
        return allowedNanos;
      }
      send(nowNanos + waitingLeadNanos, waitingRequest, nowNanos);
      waitingRequest = 0;
    }
    return schedule.dueNanos();
  }

  private void send(long validAtNanos, int requestNumber, long nowNanos) {
    if (abandoned) {
      return;
    }
    world.advance(nowNanos);
    interest.sweep(nowNanos);
    listChanges();
    int mostPartBytes = 0;
    for (int i = 0; i < withParts.size(); i++) {
      mostPartBytes += table.entity(Math.abs(withParts.getInt(i)) - 1).recordCount() * PART_BYTES;
    }
    int mostBytes =
        HEADER_BYTES
            + removals.size() * REMOVAL_BYTES
            + described.size() * DESCRIPTION_BYTES
            + poseWriter.size() * POSE_BYTES
            + mostPartBytes
            + pduBytes;
    ByteBuffer out = sink.buffer(Math.max(mostBytes, promisedBytes));
    writeHeader(out, validAtNanos, requestNumber);
    int at = writeRemovals(out, HEADER_BYTES);
    for (int i = 0; i < described.size(); i++) {
      at = FrameRecords.description(out, at, table.entity(described.getInt(i)));
    }
    at = poseWriter.write(out, at, validAtNanos);
    at = writePdus(out, writeParts(out, at, validAtNanos));
    // The host may be waiting for as many bytes as the last frame promised.
    for (; at < promisedBytes; at += Long.BYTES) {
      out.putLong(at, 0);
    }
    promisedBytes = HEADER_BYTES + poseWriter.size() * POSE_BYTES;
    out.putInt(HEADER_NEXT_LEAST_BYTES, promisedBytes);
    out.putInt(HEADER_LENGTH, at);
    sentAtNanos = nowNanos;
    counters.increment(HostCounter.PACKETS);
    packetRate.add(nowNanos, 1);
    sink.send(at);
  }

  /** Lists what the frame must hold, and clears the marks of what has changed. */
  private void listChanges() {
    described.clear();
    withParts.clear();
    int reports = 0;
    for (int slot = nextFlagged(0, ~DESCRIBED);
        slot >= 0;
        slot = nextFlagged(slot + 1, ~DESCRIBED)) {
      int bits = flags[slot];
      if ((bits & DESCRIBE) != 0) {
        described.addInt(slot);
      }
      if ((bits & (ALL_PARTS | PARTS_MOVE)) != 0) {
        // From 1, and negative where only the moving parts are wanted.
        withParts.addInt((bits & ALL_PARTS) != 0 ? slot + 1 : -slot - 1);
      }
      if ((bits & POSE) != 0) {
        poseWriter.update(slot, table.motion(slot));
      }
      reports += bits & UNSENT;
      flags[slot] = (byte) ((bits & PARTS_MOVE) | DESCRIBED);
    }
    settle(reports, HostCounter.PDUS_DELIVERED);
  }

  private void writeHeader(ByteBuffer out, long validAtNanos, int requestNumber) {
    out.putInt(HEADER_MAGIC, MAGIC);
    out.putChar(HEADER_VERSION, (char) VERSION);
    out.putInt(HEADER_SEQUENCE, sequence++);
    out.putLong(HEADER_TIME, validAtNanos);
    out.putLong(HEADER_UTC, validAtNanos + world.utcOffsetNanos());
    out.putInt(HEADER_REQUEST, requestNumber);
    out.putInt(HEADER_REMOVALS, removals.size());
    out.putInt(HEADER_DESCRIPTIONS, described.size());
    out.putInt(HEADER_POSES, poseWriter.size());
    out.putInt(HEADER_PDUS, pdus.size());
    out.putInt(HEADER_ENTITIES, interest.count(Verdict.DELIVERED));
    out.putLong(HEADER_INDEX_LIMIT, table.slotLimit());
    poseWriter.describeAxes(out);
  }

  private int writeRemovals(ByteBuffer out, int start) {
    int at = start;
    for (; !removals.isEmpty(); removals.remove()) {
      int code = removals.data()[removals.offset()];
      at = FrameRecords.removal(out, at, (int) removals.time(), removals.tag(), code);
      settle(code == Removal.DEACTIVATED.code() ? 1 : 0, HostCounter.PDUS_DELIVERED);
    }
    return at;
  }

  private int writeParts(ByteBuffer out, int start, long validAtNanos) {
    int at = start;
    for (int i = 0; i < withParts.size(); i++) {
      int entry = withParts.getInt(i);
      at = FrameRecords.parts(out, at, table.entity(Math.abs(entry) - 1), entry > 0, validAtNanos);
    }
    out.putInt(HEADER_PARTS, (at - start) / PART_BYTES);
    return at;
  }

  private int writePdus(ByteBuffer out, int start) {
    int at = start;
    settle(pdus.size(), HostCounter.PDUS_DELIVERED);
    for (; !pdus.isEmpty(); pdus.remove()) {
      at = FrameRecords.pdu(out, at, pdus.data(), pdus.offset(), pdus.length());
    }
    pduBytes = 0;
    return at;
  }
}
