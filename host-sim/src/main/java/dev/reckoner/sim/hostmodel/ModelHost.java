package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.feed.Removal;
import dev.reckoner.interest.InterestSettings;
import dev.reckoner.math.Vector;
import java.util.ArrayList;
import java.util.List;

/** A simulator at the end of a feed, and the measurements taken at it. */
public abstract sealed class ModelHost permits UnmodifiedHost, FrameReadingHost {
  /** Hears when the host loses an entity. */
  public interface LossListener {
    void lost(long key, Removal reason, long nanos);
  }

  private final String name;
  private final InterestSettings interest;
  private final PacketLoad load = new PacketLoad();
  private final Deliveries deliveries = new Deliveries();
  private final LockOns lockOns;
  private final Dial dial;
  private final Accuracy accuracy = new Accuracy();
  private final List<LossListener> lossListeners = new ArrayList<>();

  ModelHost(String name, InterestSettings interest) {
    this.name = name;
    this.interest = interest;
    dial = new Dial(interest.radios().bands());
    lockOns = new LockOns(interest.ownshipId());
  }

  public String name() {
    return name;
  }

  /** Whether the host's filters keep some entities out by where they are. */
  public boolean filtersByRange() {
    return Double.isFinite(interest.rangeM())
        || !interest.rangeByDomainM().isEmpty()
        || interest.nearest() < Integer.MAX_VALUE;
  }

  /** Whether an entity that the host has may come to fail its filters. */
  public boolean entitiesMayLeave() {
    return filtersByRange() || !interest.forces().isEmpty() || !interest.entityTypes().isEmpty();
  }

  /** Whether the configuration says where ranges are taken from. */
  public boolean namesOwnship() {
    return interest.ownshipId() != EntityKey.NONE || interest.ownshipPosition() != null;
  }

  public PacketLoad load() {
    return load;
  }

  public EventMatcher events() {
    return deliveries.events();
  }

  public Deliveries deliveries() {
    return deliveries;
  }

  public LockOns lockOns() {
    return lockOns;
  }

  /** The longest that the host went without a state of an entity that it had; NaN for frames. */
  public double heartbeatGapS() {
    return Double.NaN;
  }

  public Accuracy accuracy() {
    return accuracy;
  }

  public void onLoss(LossListener listener) {
    lossListeners.add(listener);
  }

  void lose(long key, Removal reason, long nanos) {
    deliveries.forget(key);
    lossListeners.forEach(listener -> listener.lost(key, reason, nanos));
  }

  /**
   * Takes a sound PDU on the LAN.
   *
   * @param ofLiveEntity whether it starts with the ID of an entity that is on the LAN
   */
  void offer(byte[] data, int at, int length, boolean ofLiveEntity, long nanos) {
    if (!dial.admits(data, at, length) || !wantsExerciseAndType(data, at)) {
      return;
    }
    if (ofLiveEntity) {
      lockOns.offer(data, at, length, nanos);
    }
    // The state of an entity that the host lacks may come when it enters, and that is no delay.
    boolean awaited =
        switch (PduClass.of(data, at, length)) {
          case STATE -> holds(EntityStatePdu.key(data, at));
          case EMISSION ->
              !ofLiveEntity
                  || PduClass.isRadio(Pdu.type(data, at))
                  || holds(EntityStatePdu.key(data, at));
          case VOICE, EVENT, DATA -> true;
        };
    if (awaited) {
      deliveries.offer(data, at, length, nanos);
    }
  }

  /** Takes a sound PDU that has reached the host. */
  void take(byte[] data, int at, int length, long nanos) {
    deliveries.receive(data, at, length, nanos);
    lockOns.receive(data, at, length, nanos, this::holds);
  }

  private boolean wantsExerciseAndType(byte[] data, int at) {
    int type = Pdu.isEntityState(Pdu.type(data, at)) ? Pdu.ENTITY_STATE : Pdu.type(data, at);
    return (interest.exercises().isEmpty() || interest.exercises().contains(Pdu.exercise(data, at)))
        && (interest.pduTypes().isEmpty() || interest.pduTypes().contains(type));
  }

  public abstract boolean holds(long key);

  /** How far the host's idea of an entity is from this ECEF position; NaN if it has none. */
  abstract double errorM(long key, long nanos, Vector position);

  /** Reads what it holds of the entities that these datagrams name. No result depends on it. */
  abstract void fetchAhead(DatagramBatch batch);

  /** Lets time pass. */
  void advance(long nanos) {}
}
