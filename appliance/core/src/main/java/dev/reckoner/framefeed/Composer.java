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
import static dev.reckoner.framefeed.Marks.ALL_PARTS;
import static dev.reckoner.framefeed.Marks.ANY_CHANGE;
import static dev.reckoner.framefeed.Marks.DESCRIBE;
import static dev.reckoner.framefeed.Marks.DESCRIBED;
import static dev.reckoner.framefeed.Marks.EXPIRED;
import static dev.reckoner.framefeed.Marks.MOVING_PARTS;
import static dev.reckoner.framefeed.Marks.PIECE;
import static dev.reckoner.framefeed.Marks.POSE;

import dev.reckoner.dis.PduClass;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Greeting;
import dev.reckoner.frame.Shot;
import dev.reckoner.metrics.Delays;
import dev.reckoner.poses.PortAxes;
import dev.reckoner.poses.PoseSettings;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.poses.PoseTaker;
import dev.reckoner.poses.Records;
import dev.reckoner.poses.View;
import dev.reckoner.world.Entity;
import dev.reckoner.world.WorldListener;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Puts one host's frames together, from what has changed and what its view gives it. */
final class Composer implements PoseTaker {
  /** Timing a report costs a visit to its entity, so only this many in a frame are timed. */
  private static final int REPORTS_TIMED = 16;

  private final PoseStage stage;
  private final PoseSettings settings;
  private final Marks marks;
  private final Pace pace;
  private final Backlog backlog;
  private final FrameSink sink;
  private final Entity visited;
  private final Promise promise = new Promise();
  private final FrameWriter frame = new FrameWriter();
  private final ShotRecords shots;
  private final RateRecords rates;

  private View view;
  private int entitiesHeld;
  private int promisedBytes;
  private boolean periodIsNews = true;
  private boolean closed;

  /** Null until the host has sent a greeting. */
  private Greeting.@Nullable Detail detail;

  // The frame that is being made.
  private boolean writing;
  private int descriptions;
  private int runsAt;
  private int posesAt;
  private int partsAt;

  Composer(
      PoseStage stage,
      FrameSettings port,
      Marks marks,
      Pace pace,
      Backlog backlog,
      FrameSink sink) {
    this.stage = stage;
    this.marks = marks;
    this.pace = pace;
    this.backlog = backlog;
    this.sink = sink;
    settings = port.poses();
    visited = stage.table().newView();
    PortAxes axes = new PortAxes(settings);
    shots = new ShotRecords(axes, frame);
    rates = new RateRecords(axes, frame);
    view = stage.join(this, settings, port);
  }

  /** Of so many entities, how many its view has yet to take memory for. */
  int entitiesUnread(int entities) {
    return view.keepsMotionsFor(this) ? Math.max(0, entities - view.mostEntitiesRead()) : 0;
  }

  void close() {
    closed = true;
    writing = false;
    leaveView();
  }

  private void leaveView() {
    for (int slot = marks.first(DESCRIBED); slot >= 0; slot = marks.after(slot, DESCRIBED)) {
      view.release(slot);
    }
    stage.leave(this, view);
  }

  /** Starts afresh in the view of the hosts that are like it in this. */
  void moveToView(Object likeness) {
    leaveView();
    view = stage.join(this, settings, likeness);
    for (int slot = marks.first(DESCRIBED); slot >= 0; slot = marks.after(slot, DESCRIBED)) {
      view.hold(slot);
      marks.add(slot, POSE);
    }
  }

  void greet(Greeting.Detail wanted) {
    detail = wanted;
    int known = DESCRIBED | DESCRIBE;
    for (int slot = marks.first(known); slot >= 0; slot = marks.after(slot, known)) {
      marks.add(slot, isCompact() ? POSE | MOVING_PARTS : POSE);
    }
  }

  boolean hasGreeted() {
    return detail != null;
  }

  @Override
  public boolean isCompact() {
    return detail != null && detail != Greeting.Detail.WHOLE;
  }

  void announcePeriod() {
    periodIsNews = true;
  }

  /** Notes the changes that {@link WorldListener} tells of. */
  void changed(Entity entity, int changes) {
    int needs = POSE | ((changes & WorldListener.DESCRIPTION) != 0 ? DESCRIBE : 0);
    if ((changes & WorldListener.RECORDS) != 0 && entity.recordCount() > 0) {
      boolean onlyMoving = (changes & WorldListener.ONLY_MOVING_PARTS) != 0;
      needs |= !isCompact() ? ALL_PARTS : onlyMoving ? MOVING_PARTS : ALL_PARTS | MOVING_PARTS;
    }
    marks.add(entity.slot(), needs);
  }

  /** Lets go of an entity, and returns whether the host had been told of it. */
  boolean release(int slot) {
    boolean described = marks.has(slot, DESCRIBED);
    if (described) {
      view.release(slot);
      entitiesHeld--;
    }
    return described;
  }

  /** Asks the view for the next frame's poses, and has it read what has changed. */
  void order() {
    view.order(this, pace.validAtNanos());
    descriptions = 0;
    boolean refreshes = view.keepsMotionsFor(this);
    boolean compact = isCompact();
    for (int slot = marks.first(ANY_CHANGE); slot >= 0; slot = marks.after(slot, ANY_CHANGE)) {
      if (!marks.has(slot, DESCRIBED)) {
        marks.add(slot, DESCRIBED);
        view.hold(slot);
        entitiesHeld++;
      }
      if (refreshes && marks.has(slot, POSE)) {
        view.refresh(slot);
      }
      if (compact && marks.has(slot, PIECE)) {
        view.wantPiece(slot);
      }
      descriptions += marks.has(slot, DESCRIBE) ? 1 : 0;
    }
  }

  @Override
  public void begin(int mostPoses, int mostBytesOfOne, int mostMovingParts) {
    int reservedBytes = backlog.removals() * REMOVAL_BYTES + descriptions * DESCRIPTION_BYTES;
    int poses = Math.min(mostPoses, entitiesHeld);
    int parts = mostMovingParts + mostPartsDue();
    int mostBytes =
        HEADER_BYTES
            + reservedBytes
            + poses * mostBytesOfOne
            + parts * (isCompact() ? MOVING_PART_BYTES : PART_BYTES)
            + backlog.pduBytes();
    if (hasGreeted()) {
      mostBytes +=
          FrameWriter.mostRunBytes(poses + backlog.shots() + parts)
              + backlog.shots() * Shot.BYTES
              + (detail == Greeting.Detail.COMPACT_WITH_RATES
                  ? poses * FrameFormat.RATES_BYTES
                  : 0);
    }
    ByteBuffer buffer = closed ? null : sink.buffer(Math.max(mostBytes, promisedBytes));
    writing = buffer != null;
    if (buffer != null) {
      frame.begin(buffer, reservedBytes);
      runsAt = frame.end();
      if (hasGreeted()) {
        writeFirstRuns();
      }
      posesAt = frame.end();
    }
  }

  private int mostPartsDue() {
    int due = ALL_PARTS | MOVING_PARTS;
    int parts = 0;
    for (int slot = marks.first(due); slot >= 0; slot = marks.after(slot, due)) {
      parts += visited.moveTo(slot).recordCount();
    }
    return parts;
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
    if (isCompact() || entitiesHeld < view.entitiesHeld()) {
      int wanted = isCompact() ? PIECE : DESCRIBED;
      for (int i = 0; i < records.size(); i++) {
        if (!marks.has(records.slot(i), wanted)) {
          copy(records, first, i);
          first = i + 1;
        }
      }
    }
    copy(records, first, records.size());
  }

  private void copy(Records records, int from, int to) {
    if (from < to) {
      if (isCompact()) {
        frame.extendRun(records.shape(), records.recordBytes(), to - from);
      }
      frame.add(records, from, to);
    }
  }

  @Override
  public void endPoses() {
    if (writing && isCompact()) {
      writeLastRuns();
      posesAt = frame.end();
    }
    partsAt = frame.end();
  }

  private void writeLastRuns() {
    for (int slot = marks.first(MOVING_PARTS); slot >= 0; slot = marks.after(slot, MOVING_PARTS)) {
      marks.keepOnly(slot, ~MOVING_PARTS);
      if (visited.moveTo(slot).partsMove()) {
        // An entity that is sent in every frame may as well have its parts' values sent too.
        if (view.pieceExpiresAtNanos(slot) <= pace.validAtNanos()) {
          marks.add(slot, MOVING_PARTS);
        } else {
          FrameRecords.movingParts(frame, view, visited, pace.validAtNanos());
        }
      }
    }
    if (detail == Greeting.Detail.COMPACT_WITH_RATES) {
      for (int slot = marks.first(PIECE); slot >= 0; slot = marks.after(slot, PIECE)) {
        rates.write(visited.moveTo(slot), pace.validAtNanos(), view.pieceExpiresAtNanos(slot));
      }
    }
    frame.endRuns();
  }

  @Override
  public void missedRest(int slot) {
    marks.add(slot, marks.has(slot, DESCRIBED) ? POSE : 0);
  }

  @Override
  public void pieceExpired(int slot) {
    marks.add(slot, isCompact() && marks.has(slot, DESCRIBED) ? EXPIRED : 0);
  }

  @Override
  public boolean keepsPiece(int slot) {
    return isCompact() && marks.has(slot, DESCRIBED) && !marks.has(slot, PIECE);
  }

  /** Whether the view has delivered, so that the frame can be finished. */
  boolean hasFrame() {
    return writing;
  }

  /** Writes all that goes before and after the poses. Returns how many PDUs the frame delivers. */
  int finish(int entities, Delays delays, long nowNanos) {
    writing = false;
    ByteBuffer out = frame.buffer();
    int poses = (partsAt - posesAt) / POSE_BYTES;
    writeHeader(out, poses, entities);
    int pdus = writeChanges(out, delays, nowNanos) + backlog.writeAndClear(frame, delays, nowNanos);
    int neededBytes = frame.end();
    // The host may be waiting for as many bytes as the last frame promised.
    frame.padTo(promisedBytes);
    promisedBytes =
        isCompact()
            ? promise.after(neededBytes)
            : HEADER_BYTES + Math.max(0, poses - view.posesEnded()) * POSE_BYTES;
    out.putInt(HEADER_NEXT_LEAST_BYTES, promisedBytes);
    out.putInt(HEADER_LENGTH, frame.end());
    return pdus;
  }

  /** Of the finished frame. */
  int length() {
    return frame.end();
  }

  int promisedBytes() {
    return promisedBytes;
  }

  private void writeHeader(ByteBuffer out, int poses, int entities) {
    out.putInt(HEADER_MAGIC, MAGIC);
    out.putChar(
        HEADER_VERSION, (char) (hasGreeted() ? FrameFormat.VERSION : FrameFormat.PLAIN_VERSION));
    out.putInt(HEADER_SEQUENCE, pace.sequence());
    out.putLong(HEADER_TIME, pace.validAtNanos());
    out.putLong(HEADER_UTC, pace.validAtNanos() + stage.utcOffsetNanos());
    out.putInt(HEADER_REQUEST, pace.requestNumber());
    out.putInt(HEADER_DESCRIPTIONS, descriptions);
    out.putInt(HEADER_POSES, poses);
    out.putInt(HEADER_ENTITIES, entities);
    out.putInt(HEADER_INDEX_LIMIT, stage.table().slotLimit());
    out.putInt(FrameFormat.HEADER_RUN_BYTES, posesAt - runsAt);
    FrameRecords.axes(out, settings);
  }

  /**
   * Writes descriptions and the remaining parts, and clears the marks. Returns how many were
   * reports.
   */
  private int writeChanges(ByteBuffer out, Delays delays, long nowNanos) {
    int description = runsAt - descriptions * DESCRIPTION_BYTES;
    int reports = 0;
    for (int slot = marks.first(ANY_CHANGE); slot >= 0; slot = marks.after(slot, ANY_CHANGE)) {
      if (marks.has(slot, DESCRIBE)) {
        description = FrameRecords.description(out, description, visited.moveTo(slot));
      }
      if (marks.has(slot, ALL_PARTS | MOVING_PARTS)) {
        Records parts =
            view.parts(
                visited.moveTo(slot),
                marks.has(slot, ALL_PARTS),
                marks.has(slot, MOVING_PARTS),
                pace.validAtNanos());
        frame.add(parts, 0, parts.size());
      }
      if (marks.has(slot, Marks.REPORTED) && reports++ < REPORTS_TIMED) {
        delays.record(PduClass.STATE, visited.moveTo(slot).heardAtNanos(), nowNanos);
      }
      marks.keepOnly(slot, DESCRIBED | MOVING_PARTS);
    }
    out.putInt(HEADER_PARTS, (frame.end() - partsAt) / PART_BYTES);
    return reports;
  }
}
