package dev.reckoner.sim.replay;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.world.Entity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Knows what a replay's receivers have been told, and tells them wherever the scene differs: what
 * is new, what is gone, what has a new speed, and what they would otherwise time out.
 *
 * <p>IDs take their turns from a queue, at a pace that a socket's buffer can take, while the
 * capture plays on. One that the capture is about to mention is settled out of turn.
 */
final class Receivers implements Scene.Watcher {
  /** Sends a PDU that is not in the capture. */
  interface Post {
    void send(Announcement made);
  }

  /**
   * With the time between looks, this comes to 4 s. That is under the usual 5 s because some
   * receivers ignore an acceleration below 0.1 m/s², which a slow replay makes of many, and would
   * be over 1 m off by then.
   */
  private static final long HEARTBEAT_NANOS = 3400 * Nanos.MILLISECOND;

  private static final long TRANSMITTER_HEARTBEAT_NANOS = 1400 * Nanos.MILLISECOND;
  private static final long LOOK_NANOS = 500 * Nanos.MILLISECOND;

  /** A round of this many IDs, or more, takes this long. A round of fewer is over sooner. */
  private static final int IDS_IN_A_ROUND = 10_000;

  private static final long ROUND_NANOS = 800 * Nanos.MILLISECOND;

  /** Turns that were missed by more than this are not made up for in a burst. */
  private static final long BURST_NANOS = 2 * Nanos.MILLISECOND;

  /** Long enough for one heartbeat, so that a parked entity outlasts the loss of a datagram. */
  private static final long REPEAT_NANOS = 5000 * Nanos.MILLISECOND;

  /** More than the 1,676 ns that a stamp counts in. */
  private static final long STAMP_STEP_NANOS = 4000;

  private static final int MOST_IDLE_TURNS = 256;

  private record Sent(Fixture fixture, long atNanos) {}

  /** What receivers have under one ID. */
  private static final class Told {
    final long key;
    long stampedForNanos = Long.MIN_VALUE;
    List<Sent> fixtures = List.of();
    boolean hasEntity;
    long stateSentAtNanos;

    /** Set once the scene may have lost the entity, to make its final report from. */
    @Nullable Announcement lastState;

    boolean queued;
    boolean owesState;
    boolean owesRates;
    boolean owesFixtures;

    Told(long key) {
      this.key = key;
    }
  }

  private final Post post;
  private final Long2ObjectHashMap<Told> byKey = new Long2ObjectHashMap<>();
  private final Queue<Told> queue = new ArrayDeque<>();
  private final Motion motion = new Motion();
  private Scene scene = Tape.emptyScene();
  private long realNanos;
  private long positionNanos;
  private boolean keepsAlive;
  private long repeatsUntilNanos;
  private long nextLookNanos;
  private long nextTurnNanos;

  Receivers(Post post) {
    this.post = post;
  }

  /**
   * Sets the moment for which the other methods act.
   *
   * @param slow whether the capture's own heartbeats come too seldom
   */
  void at(long real, long position, boolean slow) {
    realNanos = real;
    positionNanos = position;
    keepsAlive = slow || real < repeatsUntilNanos;
  }

  /** Call before the scene is wound on or replaced. */
  void leaveScene() {
    for (Told told : byKey.values()) {
      Announcement state = told.hasEntity ? scene.stateOf(told.key, positionNanos) : null;
      if (state != null) {
        told.lastState = state;
      }
    }
  }

  /** Everything in this scene is to be announced, and everything else to be ended. */
  void enter(Scene newScene) {
    scene = newScene;
    scene.watch(this);
    scene.owners().forEach(this::told);
    for (Told told : byKey.values()) {
      told.owesState = told.owesFixtures = true;
      enqueue(told);
    }
  }

  /** Nothing more is to be sent. */
  void forget() {
    byKey.clear();
    queue.clear();
  }

  /** The speed has changed. Into or out of a pause, that concerns what stands still too. */
  void reissue(boolean everything) {
    for (Told told : byKey.values()) {
      told.owesState |= everything;
      told.owesFixtures |= everything;
      told.owesRates = true;
      enqueue(told);
    }
  }

  @Override
  public void heldOrReleased(long key) {
    Told told = told(key);
    told.owesState = true;
    enqueue(told);
  }

  @Override
  public void timedOut(long key, Announcement lastState) {
    Told told = byKey.get(key);
    if (told != null) {
      told.lastState = lastState;
      enqueue(told);
    }
  }

  private Told told(long key) {
    Told told = byKey.get(key);
    if (told == null) {
      told = new Told(key);
      byKey.put(key, told);
    }
    return told;
  }

  private void enqueue(Told told) {
    if (!told.queued) {
      told.queued = true;
      queue.add(told);
    }
  }

  /** The real time for a state's stamp. Receivers drop one that is no newer than their last. */
  long nextStampNanos(long key) {
    Told told = byKey.get(key);
    if (told == null) {
      return realNanos;
    }
    told.stampedForNanos = Math.max(realNanos, told.stampedForNanos + STAMP_STEP_NANOS);
    return told.stampedForNanos;
  }

  /** Sends what a receiver must have to understand a recorded PDU, which the scene has not had. */
  void beforeRecorded(byte[] data, int at, int length) {
    int type = Pdu.type(data, at);
    if (type == Pdu.ENTITY_STATE || !PduClass.namesOriginator(type)) {
      return;
    }
    int ids = PduClass.isEvent(type) ? PduClass.entitiesNamed(type) : 1;
    int end = Math.min(length, Pdu.HEADER_BYTES + ids * Pdu.ID_BYTES);
    for (int field = Pdu.HEADER_BYTES; field + Pdu.ID_BYTES <= end; field += Pdu.ID_BYTES) {
      Told told = byKey.get(Pdu.entityKey(data, at, field));
      if (told != null && (told.queued || isFixture(type))) {
        settle(told);
      }
    }
  }

  /** Notes a recorded PDU that the scene has taken, and that receivers get. */
  void afterRecorded(byte[] data, int at, int length) {
    int type = Pdu.type(data, at);
    if (Pdu.isEntityState(type)) {
      noteState(EntityStatePdu.key(data, at));
    } else if (isFixture(type) && length >= Pdu.HEADER_BYTES + Pdu.ID_BYTES) {
      Told told = told(EntityStatePdu.key(data, at));
      List<Sent> sent = new ArrayList<>();
      for (Fixture fixture : scene.fixturesOf(told.key, positionNanos)) {
        Sent before = find(told.fixtures, fixture);
        boolean isNews = before == null || fixture.heardAtNanos() == positionNanos;
        sent.add(isNews ? new Sent(fixture, realNanos) : before);
      }
      told.fixtures = sent;
    }
  }

  private void noteState(long key) {
    Entity entity = scene.entity(key);
    Told told = entity == null ? byKey.get(key) : told(key);
    if (told != null) {
      told.hasEntity = entity != null;
      told.lastState = null;
      told.stateSentAtNanos = realNanos;
      // A report that was on its way when a Stop came would set a receiver's entity moving again.
      told.owesState = entity != null && entity.isHeld() && !isFrozen(entity);
      if (told.owesState) {
        enqueue(told);
      }
    }
  }

  private static boolean isFrozen(Entity entity) {
    return (EntityStatePdu.appearance(entity.data(), entity.offset()) & EntityStatePdu.FROZEN) != 0;
  }

  private static boolean isFixture(int type) {
    return EmitterKind.of(type) != null || OtherFixtures.timeoutNanos(type) != 0;
  }

  boolean hasTurns() {
    return !queue.isEmpty();
  }

  /** The real time at which {@link #takeTurn} has something to do. */
  long nextTurnNanos() {
    return queue.isEmpty() ? nextLookNanos : nextTurnNanos;
  }

  /** Settles IDs until one of them has needed a PDU. */
  void takeTurn(long nowNanos) {
    if (queue.isEmpty()) {
      nextLookNanos = nowNanos + LOOK_NANOS;
      byKey.values().forEach(this::enqueue);
    }
    for (int turns = 0; turns < MOST_IDLE_TURNS && !queue.isEmpty(); turns++) {
      Told told = queue.remove();
      told.queued = false;
      if (settle(told)) {
        nextTurnNanos =
            Math.max(nextTurnNanos, nowNanos - BURST_NANOS)
                + ROUND_NANOS / Math.max(byKey.size(), IDS_IN_A_ROUND);
        return;
      }
      // It stays a while, so that an entity which comes back is stamped after its final report.
      if (!told.hasEntity
          && told.fixtures.isEmpty()
          && realNanos - told.stateSentAtNanos > LOOK_NANOS) {
        byKey.remove(told.key);
      }
    }
  }

  /** Returns whether anything was sent. */
  private boolean settle(Told told) {
    List<Fixture> fixtures = scene.fixturesOf(told.key, positionNanos);
    boolean sent = endFixtures(told, fixtures);
    sent |= settleEntity(told);
    sent |= repeatFixtures(told, fixtures);
    told.owesState = told.owesRates = told.owesFixtures = false;
    return sent;
  }

  private boolean settleEntity(Told told) {
    Entity entity = scene.entity(told.key);
    Announcement last = told.hasEntity ? told.lastState : null;
    // Receivers choose a model once, so an ID that now has another type is ended first.
    boolean ends =
        last != null && (entity == null || entity.type() != EntityStatePdu.type(last.pdu(), 0));
    Announcement state =
        entity != null && isDue(told, entity) ? scene.stateOf(told.key, positionNanos) : null;
    if (last != null && ends) {
      end(last);
    }
    if (state != null) {
      post.send(state);
      repeatsUntilNanos = told.owesState ? realNanos + REPEAT_NANOS : repeatsUntilNanos;
    }
    told.hasEntity = entity != null;
    told.lastState = null;
    if (ends || state != null) {
      told.stateSentAtNanos = realNanos;
    }
    return ends || state != null;
  }

  private boolean isDue(Told told, Entity entity) {
    return told.owesState
        || (told.owesRates && (entity.partsMove() || entity.prepare(motion).moves()))
        || ((keepsAlive || entity.isHeld())
            && realNanos - told.stateSentAtNanos >= HEARTBEAT_NANOS);
  }

  private boolean endFixtures(Told told, List<Fixture> live) {
    boolean any = false;
    for (Sent sent : told.fixtures) {
      if (live.stream().noneMatch(fixture -> fixture.identity() == sent.fixture.identity())) {
        end(sent.fixture.report());
        any = true;
      }
    }
    // A receiver that keeps only the last Emission PDU has just lost the systems that are still on.
    told.owesFixtures |= any;
    return any;
  }

  private void end(Announcement last) {
    Announcement farewell = Farewells.of(last);
    if (farewell != null) {
      post.send(farewell);
    }
  }

  private boolean repeatFixtures(Told told, List<Fixture> live) {
    if (live.isEmpty()) {
      told.fixtures = List.of();
      return false;
    }
    boolean emissionDue = live.stream().anyMatch(each -> isEmission(each) && isDue(told, each));
    List<Fixture> due = new ArrayList<>();
    List<Sent> sent = new ArrayList<>();
    for (Fixture fixture : live) {
      Sent before = find(told.fixtures, fixture);
      if (before == null || (isEmission(fixture) ? emissionDue : isDue(told, fixture))) {
        due.add(fixture);
        sent.add(new Sent(fixture, realNanos));
      } else {
        sent.add(before);
      }
    }
    told.fixtures = sent;
    Scene.reportsOf(due).forEach(report -> post.send(report));
    return !due.isEmpty();
  }

  private boolean isDue(Told told, Fixture fixture) {
    int type = Pdu.type(fixture.pdu(), 0);
    Sent before = find(told.fixtures, fixture);
    long heartbeatNanos = type == Pdu.TRANSMITTER ? TRANSMITTER_HEARTBEAT_NANOS : HEARTBEAT_NANOS;
    return before == null
        || told.owesFixtures
        || (told.owesRates && (type == Pdu.DESIGNATOR || type == OtherFixtures.AGGREGATE_STATE))
        || ((keepsAlive || fixture.held()) && realNanos - before.atNanos >= heartbeatNanos);
  }

  private static boolean isEmission(Fixture fixture) {
    return Pdu.type(fixture.pdu(), 0) == Pdu.EMISSION;
  }

  private static @Nullable Sent find(List<Sent> all, Fixture fixture) {
    for (Sent sent : all) {
      if (sent.fixture.identity() == fixture.identity()) {
        return sent;
      }
    }
    return null;
  }
}
