package dev.reckoner.framefeed;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.Cable;
import dev.reckoner.dis.Pdu;
import dev.reckoner.feed.Removal;
import dev.reckoner.frame.Greeting;
import dev.reckoner.host.HostFeed;
import dev.reckoner.interest.Verdict;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.poses.PoseSettings;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.world.Entity;
import dev.reckoner.world.Origin;

/** Gives one host the world as frames: what has changed since its last, and every moving pose. */
public final class FrameFeed extends HostFeed {
  /** PDUs waiting for a host that does not read or ask. Past this, it is disconnected. */
  public static final int MAX_BACKLOG_BYTES = 8 << 20;

  /** The missed state of emitters that one frame can carry. */
  public static final int MAX_STATE_BYTES = 2 << 20;

  /** A host that leaves one frame unread for this long is disconnected. */
  public static final long MAX_STALL_NANOS = 30 * Nanos.SECOND;

  /** The bit of {@link Marks} that is the account's, and the first of the others. */
  static final int REPORT_FLAG = UNSENT;

  static final int FIRST_MARK = FIRST_FLAG;

  private final FrameSink sink;
  private final PoseSettings poseSettings;
  private final Pace pace;
  private final Backlog backlog = new Backlog();
  private final RecordQueue.Visitor addState = this::addState;
  private final Composer composer;
  private FrameSettings settings;
  private boolean abandoned;
  private String program = "";

  /** Whether its view's other hosts may have frames at other times. */
  private boolean outOfStep;

  public FrameFeed(
      String name,
      Origin origin,
      PoseStage stage,
      FrameSettings settings,
      FrameSink sink,
      long nowNanos) {
    super(name, origin, stage);
    this.sink = sink;
    this.settings = settings;
    poseSettings = settings.poses();
    pace = new Pace(settings.rateHz(), nowNanos);
    composer =
        new Composer(stage, settings, new Marks(flags, this::nextFlagged), pace, backlog, sink);
    interest.reconfigure(settings.interest(), nowNanos);
  }

  @Override
  public CoreFigure countedIn() {
    return CoreFigure.FRAME_HOSTS;
  }

  /** How many of its entities its view has yet to take memory for. */
  public int entitiesUnread() {
    return composer.entitiesUnread(interest.count(Verdict.DELIVERED));
  }

  @Override
  public void close() {
    abandoned = true;
    composer.close();
    super.close();
  }

  public FrameSettings settings() {
    return settings;
  }

  /** Takes a new rate and interest. The axes and smoothing stay as the host first got them. */
  public void reconfigure(FrameSettings newSettings, long nowNanos) {
    if (newSettings.rateHz() != settings.rateHz()) {
      pace.setRate(newSettings.rateHz(), nowNanos);
      composer.announcePeriod();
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
    return composer.hasGreeted();
  }

  /** Goes over to frames of version 2. */
  public void greet(Greeting greeting) {
    composer.greet(greeting.detail());
    pace.setWindow(greeting.window());
    // The name is shown in terminals, which would obey a control character.
    program = greeting.name().replaceAll("\\p{C}", "?");
  }

  @Override
  protected String program() {
    return program;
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
    composer.changed(entity, changes);
  }

  @Override
  protected boolean lost(Entity entity, Removal why, long nowNanos) {
    boolean wasShown = composer.release(entity.slot());
    if (wasShown) {
      backlog.addRemoval(entity, why);
    }
    return wasShown;
  }

  @Override
  protected void pass(byte[] data, int at, int length, int attributeAt, int count, long nowNanos) {
    if (attributeAt < 0) {
      queue(data, at, length, nowNanos);
      return;
    }
    if (count == 2) {
      queue(data, at, Pdu.length(data, at), nowNanos);
    }
    queue(data, attributeAt, at + length - attributeAt, nowNanos);
  }

  private void queue(byte[] data, int at, int length, long nowNanos) {
    if (backlog.addPdu(data, at, length, nowNanos)) {
      counters.increment(HostFigure.PDUS_QUEUED);
    } else {
      counters.increment(HostFigure.dropped(Pdu.type(data, at)));
      abandon("over " + (MAX_BACKLOG_BYTES >> 20) + " MiB of PDUs are waiting for it");
    }
  }

  private void addState(byte[] data, int at, int length) {
    counters.add(HostFigure.PDUS_GENERATED, backlog.addState(data, at, length) ? 1 : 0);
  }

  @Override
  protected long queuedSinceNanos(long nowNanos) {
    return Math.min(nowNanos, backlog.sinceNanos());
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
        composer.moveToView(pace.isHostTimed() ? origin() : settings);
        outOfStep = false;
      }
      interest.sweep(nowNanos);
      showPendingStates(addState, MAX_STATE_BYTES / 2);
      composer.order();
    }
  }

  /**
   * Pieces expire by one run of times. A host with times of its own would also disturb the others'
   * smoothing, or pay for their entities.
   */
  private boolean needsHostsInStep() {
    return composer.isCompact()
        || (pace.isHostTimed()
            && (poseSettings.smoothingS() > 0 || settings.interest().dependsOnPlace()));
  }

  @Override
  public long send(long nowNanos) {
    if (composer.hasFrame()) {
      settle(
          composer.finish(interest.count(Verdict.DELIVERED), delays, nowNanos),
          HostFigure.PDUS_DELIVERED);
      int length = composer.length();
      pace.sent(composer.promisedBytes(), nowNanos);
      sent.add(length, Cable.packetsOfFrame(length), nowNanos);
      sink.send(length);
    }
    return dueNanos();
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
