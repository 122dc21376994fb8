package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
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
  private final EventMatcher events = new EventMatcher();
  private final Accuracy accuracy = new Accuracy();
  private final List<LossListener> lossListeners = new ArrayList<>();

  ModelHost(String name, InterestSettings interest) {
    this.name = name;
    this.interest = interest;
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
    return events;
  }

  public Accuracy accuracy() {
    return accuracy;
  }

  public void onLoss(LossListener listener) {
    lossListeners.add(listener);
  }

  void lose(long key, Removal reason, long nanos) {
    lossListeners.forEach(listener -> listener.lost(key, reason, nanos));
  }

  /** Whether the host's filters ask for events of this exercise and type. */
  boolean wantsEvent(byte[] data, int at) {
    return (interest.exercises().isEmpty() || interest.exercises().contains(Pdu.exercise(data, at)))
        && (interest.pduTypes().isEmpty() || interest.pduTypes().contains(Pdu.type(data, at)));
  }

  public abstract boolean holds(long key);

  /** How far the host's idea of an entity is from this ECEF position; NaN if it has none. */
  abstract double errorM(long key, long nanos, Vector position);

  /** Lets time pass. */
  void advance(long nanos) {}
}
