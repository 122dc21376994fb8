package dev.reckoner.sim.faults;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.box.Box;
import dev.reckoner.config.Config;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.ManagementPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.host.HostFeed;
import dev.reckoner.interest.InterestSettings;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.sim.oracle.Flight;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;

/** A host of either kind, which checks all that it is sent. */
abstract class WatchedHost {
  private static final double TOLERANCE_M = 0.02;
  private static final double TOLERANCE_RAD = 0.001;

  /** Where a host has an entity at its picture's time, and how it looks. */
  record Sighting(Flight pose, int appearance) {}

  final Simulator own;
  protected final Box box;
  protected final Lifelines lifelines;
  protected Wishes wishes = new Wishes(InterestSettings.EVERYTHING);
  protected Mail mail = new Mail();
  private boolean isKnownToBox;

  WatchedHost(Box box, Lifelines lifelines, Simulator own) {
    this.box = box;
    this.lifelines = lifelines;
    this.own = own;
  }

  abstract HostFeed feed();

  /** One of its own datagrams, which is in the LAN's terms, as the host sends it. */
  byte[] inOwnTerms(byte[] datagram) {
    return datagram;
  }

  abstract void reconfigure(Config config, long nowNanos);

  /** Called after everything that happens. */
  abstract void watch(long nowNanos);

  /** A number of entities that the feed can surely carry. */
  abstract int carried();

  abstract long pictureNanos(long nowNanos);

  abstract Map<Long, Sighting> sightings(long nowNanos);

  /** Whether filters are off. */
  boolean getsEverything() {
    return false;
  }

  /**
   * Notes a good PDU that is not a state; {@code leader} is the one it is coupled to, or itself.
   */
  final void offered(byte[] pdu, byte[] leader, long nowNanos) {
    long key = EntityStatePdu.key(pdu, 0);
    int type = Pdu.type(leader, 0);
    boolean withState = Pdu.isEntityState(type);
    if (!getsEverything() && !wishes.allowPdu(key, withState ? Pdu.ATTRIBUTE : type)) {
      return;
    }
    if (type == Pdu.TRANSMITTER) {
      // The box may leave out a repeat of one, or make a copy, so these are no mail.
      transmitterOffered(pdu);
      return;
    }
    boolean followsEntity = withState || PduClass.isEmission(type);
    Mail.Kind kind = kindOf(leader);
    mail.owe(
        pdu,
        new Mail.Stream(kind, kind == Mail.Kind.EMISSION ? key : 0, HostFigure.dropped(type)),
        getsEverything() || !followsEntity || (wishes.allowEntity(key) && !choosesByPlace()),
        nowNanos);
    owed(pdu, kind, nowNanos);
  }

  void transmitterOffered(byte[] pdu) {}

  void owed(byte[] pdu, Mail.Kind kind, long nowNanos) {}

  /** The box learns which data is for this host from the first PDU that names it as its sender. */
  final void noteOwnPdu() {
    isKnownToBox = true;
  }

  Mail.Kind kindOf(byte[] pdu) {
    return switch (Pdu.type(pdu, 0)) {
      case Pdu.FIRE, Pdu.DETONATION, Pdu.COLLISION, Pdu.START_RESUME, Pdu.STOP_FREEZE ->
          Mail.Kind.EVENT;
      case Pdu.EMISSION, Pdu.IFF -> Mail.Kind.EMISSION;
      case Pdu.SIGNAL ->
          Bytes.u16(pdu, SignalPdu.DATA_LINK_TYPE) == 0 ? Mail.Kind.VOICE : Mail.Kind.DATA;
      case Chatter.DATA -> {
        long to = EntityKey.sender(Pdu.entityKey(pdu, 0, ManagementPdu.ADDRESSEE));
        boolean forHost = EntityKey.id(to) == EntityKey.id(own.key);
        yield !isKnownToBox
            ? Mail.Kind.DATA
            : forHost ? Mail.Kind.DATA_FOR_HOST : Mail.Kind.DATA_FOR_OTHERS;
      }
      default -> Mail.Kind.DATA;
    };
  }

  final void checkNoGhost(long key, long nowNanos) {
    assertTrue(
        lifelines.may(key, nowNanos),
        () -> feed().name() + " is shown the ghost of " + EntityKey.format(key));
  }

  /** Checks the picture against the truth, which must have been steady for a while. */
  final void checkPicture(List<Actor> actors, long nowNanos) {
    long nanos = pictureNanos(nowNanos);
    Vector3D ownship =
        wishes.settings().ownshipPosition() == null
            ? own.actors.get(0).at(nanos).position()
            : new Vector3D(LocalFrame.SEMI_MAJOR_M, 0, 0);
    Map<Long, Sighting> sightings = sightings(nowNanos);
    Map<Long, Double> rangesM = new HashMap<>();
    for (Actor actor : actors) {
      if (actor.alive && wishes.allowEntity(actor.key) && EntityKey.sender(actor.key) != own.key) {
        Flight truth = actor.at(nanos);
        rangesM.put(actor.key, truth.position().distance(ownship));
        Sighting seen = sightings.get(actor.key);
        if (seen != null) {
          double errorM = seen.pose().metresFrom(truth);
          double errorRad = seen.pose().radiansFrom(truth);
          assertTrue(
              errorM <= TOLERANCE_M && errorRad <= TOLERANCE_RAD,
              () ->
                  "%s, by algorithm %d, is %s m and %s rad out"
                      .formatted(EntityKey.format(actor.key), truth.algorithm(), errorM, errorRad));
          assertEquals(
              actor.appearance,
              seen.appearance(),
              () -> "the look of " + EntityKey.format(actor.key));
        }
      }
    }
    for (long key : sightings.keySet()) {
      assertTrue(rangesM.containsKey(key), () -> EntityKey.format(key) + " should have gone");
    }
    wishes.checkChoice(sightings.keySet(), rangesM, carried());
  }

  final boolean choosesByPlace() {
    return wishes.dependOnPlace() || carried() < Integer.MAX_VALUE;
  }

  final boolean hasBacklog(long nowNanos) {
    FigureValues<HostFigure> counters = feed().counters(nowNanos);
    return mail.awaitsAny(counters)
        || counters.get(HostFigure.PDUS_QUEUED) > box.world().entities().size();
  }

  void checkLosses(long nowNanos) {
    mail.checkLosses(feed().counters(nowNanos));
  }
}
