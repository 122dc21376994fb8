package dev.reckoner.disfeed;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.feed.Removal;
import dev.reckoner.host.HostFeed;
import dev.reckoner.host.Schedule;
import dev.reckoner.interest.Verdict;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.translate.Translator;
import dev.reckoner.world.Entity;
import dev.reckoner.world.Origin;
import dev.reckoner.world.WorldListener;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives an unmodified host plain DIS under a packet cap. This class joins the parts to the box:
 * {@link Sorter} queues PDUs, {@link EntityStates} ranks entities once a frame, {@link CapLoad}
 * says how many fit, and {@link Scheduler} sends whenever the cap allows.
 */
public final class DisFeed extends HostFeed {
  /** Nothing should wait longer than this for room under the cap. */
  public static final long LONGEST_WAIT_NANOS = 2 * Nanos.SECOND;

  /** What the queues of PDUs take when all are full. */
  public static final int MAX_QUEUE_BYTES =
      Stream.of(Lane.values()).mapToInt(lane -> lane.maxBytes).sum();

  static final int UNSENT_MARK = UNSENT;
  static final int FIRST_MARK = FIRST_FLAG;

  /** With bundling, voice waits this long for others to share its datagram. */
  private static final long VOICE_BUNDLING_NANOS = 10 * Nanos.MILLISECOND;

  /** Strays cannot be ranked or coalesced, so under a cap they join only a queue this short. */
  private static final int MOST_BEFORE_A_STRAY = 3;

  private final Lanes lanes = new Lanes();
  private final Outbox outbox;
  private final CapLoad load;
  private final EntityStates states;
  private final Removals removals;
  private final Talkers talkers;
  private final Sorter sorter;
  private final Scheduler scheduler;
  private final Restarts restarts;
  private final RecordQueue.Visitor followerTaker;
  private final RecordQueue.Visitor looseStateTaker;
  private final Interpreter interpreter;
  private DisHostSettings settings;
  private Schedule schedule;

  private long retryAtNanos = Nanos.NEVER;
  private long shownAtNanos;
  private boolean mayLackLooseStates;
  private boolean passThrough;
  private boolean closed;

  public DisFeed(
      String name,
      Origin origin,
      PoseStage stage,
      DisHostSettings settings,
      double rateHz,
      DatagramSink sink,
      long nowNanos) {
    super(name, origin, stage);
    Books books = new Account();
    outbox = new Outbox(sink, sent);
    load = new CapLoad(settings);
    states = new EntityStates(table, interest, flags, outbox, load, books, this::queueFollowers);
    removals = new Removals(states, origin, outbox, books);
    talkers = new Talkers(interest, load, books);
    sorter = new Sorter(lanes, talkers, states, interest, load, books);
    PduSender pdus = new PduSender(lanes, states, interest, origin, outbox, books);
    scheduler = new Scheduler(lanes, sorter, pdus, states, removals, load);
    restarts = new Restarts(outbox);
    interpreter = new Interpreter(stage, origin, interest, this::wantsStateOf, sorter, books);
    followerTaker =
        (data, at, length) ->
            interpreter.addGenerated(Lane.FOLLOWERS, data, at, length, shownAtNanos);
    looseStateTaker =
        (data, at, length) -> interpreter.addGenerated(Lane.NEWS, data, at, length, shownAtNanos);
    reconfigure(settings, rateHz, nowNanos);
  }

  private final class Account implements Books {
    @Override
    public void count(HostFigure figure, int amount) {
      counters.add(figure, amount);
    }

    @Override
    public void settle(int pdus, HostFigure outcome) {
      DisFeed.this.settle(pdus, outcome);
    }

    @Override
    public boolean settleUnsent(int slot, HostFigure outcome) {
      return DisFeed.this.settleUnsent(slot, outcome);
    }

    @Override
    public void sent(byte[] data, int at, long nowNanos) {
      interpreter.noteTold(data, at, nowNanos);
    }

    @Override
    public void waited(PduClass pduClass, long arrivedNanos, long nowNanos) {
      delays.record(pduClass, arrivedNanos, nowNanos);
    }
  }

  /** Takes new settings. What the host knows, and what waits for it, stay. */
  public void reconfigure(DisHostSettings newSettings, double rateHz, long nowNanos) {
    settings = newSettings;
    schedule = new Schedule(rateHz, nowNanos);
    load.reconfigure(newSettings, schedule.periodNanos());
    outbox.reconfigure(newSettings);
    outbox.keepReserve(newSettings, load.hasVoice());
    states.reconfigure(newSettings);
    sorter.reset(newSettings.isCapped());
    setCapacity(nowNanos);
    interest.reconfigure(newSettings.interest(), nowNanos);
    mayLackLooseStates = true;
    if (interpreter.reconfigure(newSettings.translation())) {
      outbox.setTranslator(interpreter.toHost());
      tellAllAgain(nowNanos);
    }
  }

  @Override
  public @Nullable Translator fromHost() {
    return interpreter.fromHost();
  }

  private void setCapacity(long nowNanos) {
    int wanted = interest.count(Verdict.DELIVERED) + interest.count(Verdict.SHED);
    interest.setCapacity(load.entityCapacity(wanted, nowNanos));
  }

  @Override
  public CoreFigure countedIn() {
    return CoreFigure.DIS_HOSTS;
  }

  @Override
  public void close() {
    closed = true;
    super.close();
  }

  /** While on, the host gets only what {@link #forward} is given, and what was queued before. */
  @Override
  public void setPassThrough(boolean on) {
    passThrough = on;
    states.clearPlan();
    sorter.reset(settings.isCapped());
    outbox.setCapLifted(on);
  }

  @Override
  public void forward(byte[] data, int at, int length, long nowNanos) {
    // What was queued before goes first, so that nothing is reordered.
    sendWhileAllowed(nowNanos);
    outbox.sendAlone(data, at, length, nowNanos);
    retryAtNanos = nowNanos;
  }

  @Override
  protected void changed(Entity entity, int what, long nowNanos) {
    int slot = entity.slot();
    states.changed(slot, what, nowNanos);
    if (passThrough
        && (what & WorldListener.REPORTED) != 0
        && settleUnsent(slot, HostFigure.PDUS_DELIVERED)
        && (states.isKnown(slot) || (what & WorldListener.PARTIAL) == 0)) {
      states.noteSent(entity, nowNanos);
    }
  }

  @Override
  protected void ownReported(Entity entity, long nowNanos) {
    restarts.noteOwnState(entity.source(), nowNanos);
  }

  @Override
  protected boolean lost(Entity entity, Removal reason, long nowNanos) {
    boolean deactivated = reason == Removal.DEACTIVATED;
    // A host with no cap is told all the same: it may have the entity from before the box started.
    boolean mayHaveIt = states.forget(entity.slot()) || (deactivated && !settings.isCapped());
    // A host is not told that its own entity has gone, and in pass-through it hears for itself.
    return mayHaveIt
        && !entity.isFrom(origin())
        && !interest.overhears(entity)
        && (!passThrough || (deactivated && interpreter.hidesUpdatesOf(entity)))
        && removals.add(entity, deactivated, nowNanos);
  }

  @Override
  protected void pass(byte[] data, int at, int length, int attributeAt, int pdus, long nowNanos) {
    int expressible = interpreter.admit(data, at, length, attributeAt, pdus, nowNanos);
    if (passThrough || expressible == 0) {
      counters.add(HostFigure.PDUS_DELIVERED, expressible);
      return;
    }
    Lane lane = interpreter.add(data, at, length, expressible, nowNanos);
    boolean bundles = settings.bundleBytes() > 0;
    if (lane == Lane.EVENTS) {
      wake(Access.URGENT, nowNanos);
    } else if (lane == Lane.VOICE) {
      wake(Access.VOICE, nowNanos + (bundles ? VOICE_BUNDLING_NANOS : 0));
    } else if (lane != null
        && (!bundles || (attributeAt < 0 && Pdu.isEntityState(Pdu.type(data, at))))) {
      // With bundling, the rest wait for the frame to share its datagrams. A stray would go stale.
      wake(Access.ROUTINE, nowNanos);
    }
  }

  private void wake(Access access, long earliestNanos) {
    retryAtNanos = Math.min(retryAtNanos, Math.max(earliestNanos, outbox.firstChanceNanos(access)));
  }

  /** The host may have the entity from before the box started, and on the LAN would hear this. */
  @Override
  protected void offerStray(byte[] data, int at, int length, long nowNanos) {
    counters.increment(HostFigure.PDUS_OFFERED);
    if (interest.wantsStray(data, at)
        && (!settings.isCapped() || lanes.queue(Lane.DATA).size() <= MOST_BEFORE_A_STRAY)) {
      pass(data, at, length, -1, 1, nowNanos);
    } else {
      counters.increment(HostFigure.PDUS_FILTERED);
    }
  }

  @Override
  public boolean hasFrameDue(long nowNanos) {
    return !closed && nowNanos >= schedule.dueNanos();
  }

  @Override
  public void planFrame(long nowNanos) {
    if (closed || schedule.take(nowNanos) == 0) {
      return;
    }
    load.advance(lanes.queue(Lane.EVENTS).size(), talkers.packetsPerSecond(), nowNanos);
    outbox.keepReserve(settings, load.hasVoice());
    setCapacity(nowNanos);
    interest.sweep(nowNanos);
    talkers.review(nowNanos);
    sorter.dropStale(nowNanos);
    retryAtNanos = nowNanos;
    states.clearPlan();
    if (!passThrough) {
      catchUp(nowNanos);
      interpreter.queueReminders(settings.heartbeatNanos(), schedule.periodNanos(), nowNanos);
      rankWaiting(nowNanos);
      if (states.plan.passedOverTooMany(load)) {
        states.clearPlan();
        rankWaiting(nowNanos);
      }
      states.plan.close(load, schedule);
      states.heartbeats.plan(settings, load, schedule, states.plan.isFull());
    }
  }

  /** Tells a host that is back of everything, and a new one of the radios that have no entity. */
  private void catchUp(long nowNanos) {
    if (restarts.isBack(nowNanos)) {
      tellAllAgain(nowNanos);
    }
    if (mayLackLooseStates) {
      mayLackLooseStates = false;
      shownAtNanos = nowNanos;
      showMissedLooseStates(looseStateTaker);
    }
  }

  private void tellAllAgain(long nowNanos) {
    forgetShownStates();
    lanes.expectCopies();
    states.introduceAllAgain(nowNanos);
    mayLackLooseStates = true;
  }

  private void queueFollowers(long entityKey, long nowNanos) {
    shownAtNanos = nowNanos;
    showMissedStates(entityKey, followerTaker);
  }

  private void rankWaiting(long nowNanos) {
    boolean capped = settings.isCapped();
    int nowMillis = Forecasts.millis(nowNanos);
    for (int first = 0; first < table.slotLimit(); first += Long.BYTES) {
      for (long found = flagged(first, EntityStates.WAITING); found != 0; found &= found - 1) {
        if (capped) {
          states.rank(slotOf(first, found), nowMillis, nowNanos);
        } else {
          states.addToPlan(slotOf(first, found));
        }
      }
    }
  }

  @Override
  public long send(long nowNanos) {
    if (closed) {
      return Nanos.NEVER;
    }
    if (nowNanos >= retryAtNanos) {
      Access blocked = sendWhileAllowed(nowNanos);
      outbox.flush(nowNanos);
      retryAtNanos =
          blocked == null ? Nanos.NEVER : Math.max(nowNanos + 1, outbox.retryAtNanos(blocked));
    }
    return Math.min(schedule.dueNanos(), retryAtNanos);
  }

  private @Nullable Access sendWhileAllowed(long nowNanos) {
    return scheduler.sendWhileAllowed(settings.isCapped() && !passThrough, nowNanos);
  }

  @Override
  protected String sendProblem(long nowNanos) {
    return outbox.problem(nowNanos);
  }

  @Override
  protected String unmappedTypes(boolean own) {
    Translator translator = own ? interpreter.fromHost() : interpreter.toHost();
    return translator == null ? "" : translator.unmatchedTypes();
  }

  @Override
  public Verdict verdict(int slot) {
    Verdict byRules = super.verdict(slot);
    boolean hasItAnyway = byRules == Verdict.OWN || byRules == Verdict.OVERHEARD;
    return passThrough && !hasItAnyway ? Verdict.DELIVERED : byRules;
  }

  @Override
  public String explain(Entity entity, long nowNanos) {
    return explainDelivery(entity, nowNanos) + interpreter.describe(entity);
  }

  private String explainDelivery(Entity entity, long nowNanos) {
    if (verdict(entity.slot()) == Verdict.DELIVERED) {
      String problem = sendProblem(nowNanos);
      if (!problem.isEmpty()) {
        return "unreachable: " + problem;
      }
      if (passThrough) {
        return "delivered as it comes, in pass-through";
      }
      if (settings.isCapped() && !states.isKnown(entity.slot())) {
        return "not sent yet: waiting for room under max_packets_per_second";
      }
    }
    return super.explain(entity, nowNanos);
  }

  @Override
  public FigureValues<HostFigure> counters(long nowNanos) {
    counters.add(HostFigure.SEND_FAILURES, outbox.takeLateFailures());
    counters.set(HostFigure.ERROR_MEAN_MM, Math.round(1000 * states.plan.errorMeanM()));
    counters.set(HostFigure.ERROR_MAX_MM, Math.round(1000 * states.plan.errorMaxM()));
    counters.set(
        HostFigure.LONGEST_WAIT_MS,
        Math.max(0, nowNanos - scheduler.waitingSinceNanos()) / Nanos.MILLISECOND);
    counters.set(
        HostFigure.CAP_USED_PERCENT,
        settings.isCapped()
            ? Math.round(100.0 * sent.packetsPerSecond(nowNanos) / settings.maxPacketsPerSecond())
            : 0);
    return super.counters(nowNanos);
  }
}
