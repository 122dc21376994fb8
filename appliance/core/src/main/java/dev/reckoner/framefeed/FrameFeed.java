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
import static dev.reckoner.frame.FrameFormat.HEADER_POSES;
import static dev.reckoner.frame.FrameFormat.HEADER_REQUEST;
import static dev.reckoner.frame.FrameFormat.HEADER_SEQUENCE;
import static dev.reckoner.frame.FrameFormat.HEADER_TIME;
import static dev.reckoner.frame.FrameFormat.HEADER_UTC;
import static dev.reckoner.frame.FrameFormat.HEADER_VERSION;
import static dev.reckoner.frame.FrameFormat.MAGIC;
import static dev.reckoner.frame.FrameFormat.MOVING_PART_BYTES;
import static dev.reckoner.frame.FrameFormat.PART_BYTES;
import static dev.reckoner.frame.FrameFormat.POSE_BYTES;
import static dev.reckoner.frame.FrameFormat.REMOVAL_BYTES;

import dev.reckoner.dis.Cable;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.feed.Removal;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Greeting;
import dev.reckoner.frame.Shot;
import dev.reckoner.host.HostFeed;
import dev.reckoner.interest.Verdict;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.poses.PortAxes;
import dev.reckoner.poses.PoseSettings;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.poses.PoseTaker;
import dev.reckoner.poses.Records;
import dev.reckoner.poses.View;
import dev.reckoner.world.Entity;
import dev.reckoner.world.Origin;
import dev.reckoner.world.WorldListener;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Gives one host the world as frames: what has changed since its last, and every moving pose. */
public final class FrameFeed extends HostFeed implements PoseTaker {
  /** PDUs waiting for a host that does not read or ask. Past this, it is disconnected. */
  public static final int MAX_BACKLOG_BYTES = 8 << 20;

  /** A host that leaves one frame unread for this long is disconnected. */
  public static final long MAX_STALL_NANOS = 30 * Nanos.SECOND;

  private static final int DESCRIBED = FIRST_FLAG;
  private static final int DESCRIBE = FIRST_FLAG << 1;
  private static final int POSE = FIRST_FLAG << 2;

  /** All its parts are wanted, and not just those that move. */
  private static final int ALL_PARTS = FIRST_FLAG << 3;

  /** Its piece has run out, though nothing has changed. */
  private static final int EXPIRED = FIRST_FLAG << 4;

  /** Its moving parts were last sent to a compact host as values, and not with their rates. */
  private static final int PARTS_STOOD = FIRST_FLAG << 5;

  private final PoseStage stage;
  private final FrameSink sink;
  private final PoseSettings poseSettings;
  private final Entity visited;
  private final Pace pace;
  private final Backlog backlog = new Backlog();
  private final Promise promise = new Promise();
  private final FrameWriter frame = new FrameWriter();
  private final ShotRecords shots;
  private final RateRecords rates;

  private FrameSettings settings;
  private View view;
  private int entitiesHeld;
  private int promisedBytes;
  private boolean abandoned;

  /** Null until the host has sent a greeting. */
  private Greeting.@Nullable Detail detail;

  private boolean compact;
  private boolean periodIsNews = true;

  /** Whether its view's other hosts may have frames at other times. */
  private boolean outOfStep;

  // The frame that is being made.
  private boolean writing;
  private int descriptions;
  private int runsAt;
  private int posesAt;
  private int partsAt;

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
    poseSettings = settings.poses();
    PortAxes axes = new PortAxes(poseSettings);
    shots = new ShotRecords(axes, frame);
    rates = new RateRecords(axes, frame);
    view = stage.join(this, poseSettings, settings);
    pace = new Pace(settings.rateHz(), nowNanos);
    interest.reconfigure(settings.interest(), nowNanos);
  }

  @Override
  public CoreFigure countedIn() {
    return CoreFigure.FRAME_HOSTS;
  }

  /** How many of its entities its view has yet to take memory for. */
  public int entitiesUnread() {
    return view.keepsMotionsFor(this)
        ? Math.max(0, interest.count(Verdict.DELIVERED) - view.mostEntitiesRead())
        : 0;
  }

  public FrameSettings settings() {
    return settings;
  }

  @Override
  public void close() {
    abandoned = true;
    writing = false;
    leaveView();
    super.close();
  }

  private void leaveView() {
    for (int slot = nextFlagged(0, DESCRIBED); slot >= 0; slot = nextFlagged(slot + 1, DESCRIBED)) {
      view.release(slot);
    }
    stage.leave(this, view);
  }

  /** Starts afresh in the view of the hosts that are like it in this. */
  private void moveToView(Object likeness) {
    leaveView();
    view = stage.join(this, poseSettings, likeness);
    outOfStep = false;
    for (int slot = nextFlagged(0, DESCRIBED); slot >= 0; slot = nextFlagged(slot + 1, DESCRIBED)) {
      view.hold(slot);
      flags[slot] |= POSE;
    }
  }

  /** Takes a new rate and interest. The axes and smoothing stay as the host first got them. */
  public void reconfigure(FrameSettings newSettings, long nowNanos) {
    if (newSettings.rateHz() != settings.rateHz()) {
      pace.setRate(newSettings.rateHz(), nowNanos);
      periodIsNews = true;
      outOfStep |= !pace.isHostTimed();
    }
    settings = newSettings;
    interest.reconfigure(newSettings.interest(), nowNanos);
  }

  /** Holds the first frame back for a moment, or until {@link #stopAwaitingGreeting}. */
  public void awaitGreeting(long nowNanos) {
    pace.holdUntil(nowNanos + Pace.GREETING_NANOS);
  }

  public void stopAwaitingGreeting() {
    pace.holdUntil(0);
  }

  public boolean hasGreeted() {
    return detail != null;
  }

  /** Goes over to frames of version 2. */
  public void greet(Greeting greeting) {
    detail = greeting.detail();
    compact = detail != Greeting.Detail.WHOLE;
    pace.setWindow(greeting.window());
    for (int slot = nextFlagged(0, DESCRIBED); slot >= 0; slot = nextFlagged(slot + 1, DESCRIBED)) {
      flags[slot] |= POSE;
    }
  }

  /** Takes a receipt, and returns false if it cannot be right. */
  public boolean receipt(int sequence, long frameNanos, long nowNanos) {
    return pace.receipt(sequence, frameNanos, nowNanos);
  }

  /**
   * Asks for the world as of now plus the lead, and ends frames at the fixed rate. The box's next
   * advance replies. A request that is still waiting is replaced.
   */
  public void request(int requestNumber, long leadNanos) {
    outOfStep |= !pace.isHostTimed();
    pace.request(requestNumber, leadNanos);
  }

  /** Ends the connection, for the reason given. */
  public void abandon(String why) {
    if (!abandoned) {
      abandoned = true;
      sink.abandon(why);
    }
  }

  @Override
  protected void changed(Entity entity, int changes, long nowNanos) {
    int bits = flags[entity.slot()] | POSE;
    bits |= (changes & WorldListener.DESCRIPTION) != 0 ? DESCRIBE : 0;
    boolean stillPartsAreKnown = compact && (changes & WorldListener.ONLY_MOVING_PARTS) != 0;
    if ((changes & WorldListener.RECORDS) != 0 && entity.recordCount() > 0 && !stillPartsAreKnown) {
      bits |= ALL_PARTS;
    }
    flags[entity.slot()] = (byte) bits;
  }

  @Override
  protected boolean lost(Entity entity, Removal why, long nowNanos) {
    if ((flags[entity.slot()] & DESCRIBED) == 0) {
      return false;
    }
    view.release(entity.slot());
    entitiesHeld--;
    backlog.addRemoval(entity, why);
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
    if (backlog.addPdu(data, at, length)) {
      counters.increment(HostFigure.PDUS_QUEUED);
    } else {
      counters.increment(HostFigure.dropped(PduClass.of(Pdu.type(data, at))));
      abandon("over " + (MAX_BACKLOG_BYTES >> 20) + " MiB of PDUs are waiting for it");
    }
  }

  private long dueNanos() {
    boolean canReply = pace.requestNumber() != 0 && !pace.isWindowUsedUp() && !sink.isBusy();
    return abandoned ? Nanos.NEVER : pace.dueNanos(canReply);
  }

  @Override
  public boolean hasFrameDue(long nowNanos) {
    return nowNanos >= dueNanos();
  }

  @Override
  public void planFrame(long nowNanos) {
    if (abandoned) {
      return;
    }
    boolean due = pace.takeTick(nowNanos);
    if (sink.isBusy() || pace.isWindowUsedUp()) {
      counters.add(HostFigure.FRAMES_SKIPPED, due ? 1 : 0);
      if (sink.isBusy() && nowNanos - pace.sentAtNanos() > MAX_STALL_NANOS) {
        abandon("it has not read a frame for " + MAX_STALL_NANOS / Nanos.SECOND + " s");
      }
    } else if (due || pace.isReplyDue(nowNanos)) {
      if (outOfStep && needsHostsInStep()) {
        moveToView(pace.isHostTimed() ? origin() : settings);
      }
      interest.sweep(nowNanos);
      view.order(this, pace.validAtNanos());
      measureChanges();
    }
  }

  /**
   * Pieces expire by one run of times. A host with times of its own would also disturb the others'
   * smoothing, or pay for their entities.
   */
  private boolean needsHostsInStep() {
    return compact
        || (pace.isHostTimed()
            && (poseSettings.smoothingS() > 0 || settings.interest().dependsOnPlace()));
  }

  /** Counts the descriptions, and has the view read what has changed. */
  private void measureChanges() {
    descriptions = 0;
    boolean refreshes = view.keepsMotionsFor(this);
    for (int slot = nextChanged(0); slot >= 0; slot = nextChanged(slot + 1)) {
      int bits = flags[slot];
      if ((bits & DESCRIBED) == 0) {
        flags[slot] |= DESCRIBED;
        view.hold(slot);
        entitiesHeld++;
      }
      if (refreshes && (bits & POSE) != 0) {
        view.refresh(slot);
      }
      if (compact && wantsPiece(slot)) {
        view.wantPiece(slot);
      }
      descriptions += (bits & DESCRIBE) != 0 ? 1 : 0;
    }
  }

  private int mostPartBytes() {
    int due = compact ? ALL_PARTS | POSE | PARTS_STOOD : ALL_PARTS;
    int parts = 0;
    for (int slot = nextFlagged(0, due); slot >= 0; slot = nextFlagged(slot + 1, due)) {
      parts += visited.moveTo(slot).recordCount();
    }
    return parts * (compact ? MOVING_PART_BYTES : PART_BYTES);
  }

  private int nextChanged(int from) {
    return nextFlagged(from, ~DESCRIBED);
  }

  private boolean wantsPiece(int slot) {
    return (flags[slot] & (POSE | EXPIRED)) != 0;
  }

  @Override
  public boolean isCompact() {
    return compact;
  }

  @Override
  public void begin(int mostPoses, int mostBytesOfOne, int mostMovingParts) {
    int reservedBytes = backlog.removals() * REMOVAL_BYTES + descriptions * DESCRIPTION_BYTES;
    int mostPartBytes = mostPartBytes();
    int poses = Math.min(mostPoses, entitiesHeld);
    int mostBytes =
        HEADER_BYTES
            + reservedBytes
            + poses * mostBytesOfOne
            + mostMovingParts * PART_BYTES
            + mostPartBytes
            + backlog.pduBytes();
    if (detail != null) {
      mostBytes +=
          FrameWriter.mostRunBytes(poses + backlog.shots() + mostPartBytes / MOVING_PART_BYTES)
              + backlog.shots() * Shot.BYTES
              + (detail == Greeting.Detail.COMPACT_WITH_RATES
                  ? poses * FrameFormat.RATES_BYTES
                  : 0);
    }
    ByteBuffer buffer = abandoned ? null : sink.buffer(Math.max(mostBytes, promisedBytes));
    writing = buffer != null;
    if (buffer != null) {
      frame.begin(buffer, reservedBytes);
      runsAt = frame.end();
      if (detail != null) {
        writeFirstRuns();
      }
      posesAt = frame.end();
    }
  }

  private void writeFirstRuns() {
    if (periodIsNews) {
      periodIsNews = false;
      frame
          .buffer()
          .putLong(frame.addToRun(FrameFormat.KIND_PERIOD, Long.BYTES), pace.periodNanos());
    }
    if (backlog.shots() > 0) {
      backlog.showPdus(shots);
    }
    frame.endRuns();
  }

  @Override
  public void take(Records records) {
    if (!writing) {
      return;
    }
    int first = 0;
    if (compact || entitiesHeld < view.entitiesHeld()) {
      int wanted = compact ? POSE | EXPIRED : DESCRIBED;
      for (int i = 0; i < records.size(); i++) {
        if ((flags[records.slot(i)] & wanted) == 0) {
          copy(records, first, i);
          first = i + 1;
        }
      }
    }
    copy(records, first, records.size());
  }

  private void copy(Records records, int from, int to) {
    if (from < to) {
      if (compact) {
        frame.extendRun(records.shape(), records.recordBytes(), to - from);
      }
      frame.add(records, from, to);
    }
  }

  @Override
  public void endPoses() {
    if (writing && compact) {
      writeLastRuns();
      posesAt = frame.end();
    }
    partsAt = frame.end();
  }

  private void writeLastRuns() {
    for (int slot = nextFlagged(0, POSE | PARTS_STOOD);
        slot >= 0;
        slot = nextFlagged(slot + 1, POSE | PARTS_STOOD)) {
      flags[slot] &= ~PARTS_STOOD;
      if (visited.moveTo(slot).partsMove()) {
        // An entity that is sent in every frame may as well have its parts' values sent too.
        if (view.pieceExpiresAtNanos(slot) <= pace.validAtNanos()) {
          flags[slot] |= PARTS_STOOD;
        } else {
          writeMovingParts(visited);
        }
      }
    }
    if (detail == Greeting.Detail.COMPACT_WITH_RATES) {
      for (int slot = nextFlagged(0, POSE | EXPIRED);
          slot >= 0;
          slot = nextFlagged(slot + 1, POSE | EXPIRED)) {
        rates.write(visited.moveTo(slot), pace.validAtNanos(), view.pieceExpiresAtNanos(slot));
      }
    }
    frame.endRuns();
  }

  private void writeMovingParts(Entity entity) {
    double sinceS = Nanos.toSeconds(pace.validAtNanos() - entity.validAtNanos());
    for (int record = 0; record < entity.recordCount(); record++) {
      float rate = entity.partRate(record);
      if (rate != 0) {
        float reported = entity.reportedPartValue(record);
        int type = VariableRecord.partType(entity.records(), record * VariableRecord.BYTES);
        boolean stops = VariableRecord.stopsAtEnds(type, reported);
        // The host holds a fraction within its ends, so it needs the value from before that.
        float value =
            stops
                ? (float) (reported + rate * sinceS)
                : entity.partValue(record, pace.validAtNanos());
        int at = frame.addToRun(FrameFormat.KIND_MOVING_PARTS, MOVING_PART_BYTES);
        view.part(entity, record, value).copyTo(frame.buffer(), at, 0, 1);
        frame
            .buffer()
            .putFloat(at + FrameFormat.MOVING_PART_RATE, rate)
            .putInt(at + FrameFormat.MOVING_PART_IS_FRACTION, stops ? 1 : 0);
      }
    }
  }

  @Override
  public void missedRest(int slot) {
    flags[slot] |= (byte) ((flags[slot] & DESCRIBED) != 0 ? POSE : 0);
  }

  @Override
  public void pieceExpired(int slot) {
    flags[slot] |= (byte) (compact && (flags[slot] & DESCRIBED) != 0 ? EXPIRED : 0);
  }

  @Override
  public boolean keepsPiece(int slot) {
    return compact && (flags[slot] & DESCRIBED) != 0 && !wantsPiece(slot);
  }

  @Override
  public long send(long nowNanos) {
    if (writing) {
      writing = false;
      int length = finish();
      pace.sent(promisedBytes, nowNanos);
      sent.add(length, Cable.packetsOfFrame(length), nowNanos);
      sink.send(length);
    }
    return dueNanos();
  }

  /** Writes all that goes before and after the poses, and returns the frame's length. */
  private int finish() {
    ByteBuffer out = frame.buffer();
    int poses = (partsAt - posesAt) / POSE_BYTES;
    writeHeader(out, poses);
    writeChanges(out);
    settle(backlog.writeAndClear(frame), HostFigure.PDUS_DELIVERED);
    int neededBytes = frame.end();
    // The host may be waiting for as many bytes as the last frame promised.
    frame.padTo(promisedBytes);
    promisedBytes =
        compact
            ? promise.after(neededBytes)
            : HEADER_BYTES + Math.max(0, poses - view.posesEnded()) * POSE_BYTES;
    out.putInt(HEADER_NEXT_LEAST_BYTES, promisedBytes);
    out.putInt(HEADER_LENGTH, frame.end());
    return frame.end();
  }

  private void writeHeader(ByteBuffer out, int poses) {
    out.putInt(HEADER_MAGIC, MAGIC);
    out.putChar(
        HEADER_VERSION, (char) (detail == null ? FrameFormat.PLAIN_VERSION : FrameFormat.VERSION));
    out.putInt(HEADER_SEQUENCE, pace.sequence());
    out.putLong(HEADER_TIME, pace.validAtNanos());
    out.putLong(HEADER_UTC, pace.validAtNanos() + stage.utcOffsetNanos());
    out.putInt(HEADER_REQUEST, pace.requestNumber());
    out.putInt(HEADER_DESCRIPTIONS, descriptions);
    out.putInt(HEADER_POSES, poses);
    out.putInt(HEADER_ENTITIES, interest.count(Verdict.DELIVERED));
    out.putInt(HEADER_INDEX_LIMIT, table.slotLimit());
    out.putInt(FrameFormat.HEADER_RUN_BYTES, posesAt - runsAt);
    FrameRecords.axes(out, poseSettings);
  }

  /** Writes descriptions and the remaining parts, and clears the marks of change. */
  private void writeChanges(ByteBuffer out) {
    int description = runsAt - descriptions * DESCRIPTION_BYTES;
    int reports = 0;
    for (int slot = nextChanged(0); slot >= 0; slot = nextChanged(slot + 1)) {
      int bits = flags[slot];
      if ((bits & DESCRIBE) != 0) {
        description = FrameRecords.description(out, description, visited.moveTo(slot));
      }
      if ((bits & (ALL_PARTS | PARTS_STOOD)) != 0) {
        Records parts =
            view.parts(
                visited.moveTo(slot),
                (bits & ALL_PARTS) != 0,
                (bits & PARTS_STOOD) != 0,
                pace.validAtNanos());
        frame.add(parts, 0, parts.size());
      }
      reports += bits & UNSENT;
      flags[slot] = (byte) (DESCRIBED | (bits & PARTS_STOOD));
    }
    settle(reports, HostFigure.PDUS_DELIVERED);
    out.putInt(HEADER_PARTS, (frame.end() - partsAt) / PART_BYTES);
  }

  @Override
  public FigureValues<HostFigure> counters(long nowNanos) {
    // Without receipts, the box sees only how long a frame waits to be written and then to leave.
    long waitNanos =
        (sink.isBusy() ? nowNanos - pace.sentAtNanos() : 0)
            + sink.unsentBytes()
                * Nanos.SECOND
                / Math.max(sent.bytesPerSecond(nowNanos), Math.max(1, sink.unsentBytes()));
    counters.set(
        HostFigure.LAG_MS, Math.max(pace.lagNanos(nowNanos), waitNanos) / Nanos.MILLISECOND);
    return super.counters(nowNanos);
  }
}
