package dev.reckoner.sim.faults;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.box.Box;
import dev.reckoner.config.Config;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.disfeed.DisFeed;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.oracle.Flight;
import dev.reckoner.world.Entity;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.agrona.collections.Long2ObjectHashMap;

/** An unmodified host. It times out only what it heard in pass-through, so no ghost can hide. */
final class WatchedDisHost extends WatchedHost {
  private static final long PASSED_TIMEOUT_NANOS = 5 * Nanos.SECOND;

  /** A state may go between a timeout and the frame that carries the timeout out. */
  private static final long LONGEST_FRAME_NANOS = 100 * Nanos.MILLISECOND;

  private static final class Belief {
    final byte[] state;
    final long heardAtNanos;

    /** The box has stopped delivering it since, so a deactivation is due instead of a heartbeat. */
    boolean leaving;

    Belief(byte[] state, long heardAtNanos) {
      this.state = state;
      this.heardAtNanos = heardAtNanos;
    }
  }

  private final int index;
  private final DisFeed feed;
  private final Long2ObjectHashMap<Belief> beliefs = new Long2ObjectHashMap<>();
  private final ArrayDeque<Long> lastSecond = new ArrayDeque<>();
  private final Promises promises;
  private DisHostSettings settings;
  private int backToBack;
  private long passedUntilNanos = -Nanos.NEVER;

  /** Heartbeats are owed from this time, after a lower cap or the end of pass-through. */
  private long settledAtNanos;

  WatchedDisHost(Box box, Lifelines lifelines, Simulator own, Config config, int index) {
    super(box, lifelines, own);
    this.index = index;
    Config.DisHost host = config.disHosts().get(index);
    settings = host.settings();
    wishes = new Wishes(settings.interest());
    promises = new Promises(mail, settings, config.box().rateHz());
    feed = box.addDisHost(host.name(), settings, this::receive, 0);
  }

  @Override
  HostFeed feed() {
    return feed;
  }

  private boolean isTranslated() {
    return feed.name().equals(Setups.TRANSLATED_HOST);
  }

  @Override
  byte[] inOwnTerms(byte[] datagram) {
    if (!isTranslated()) {
      return datagram;
    }
    List<byte[]> pdus = Wire.goodPdus(datagram);
    pdus.forEach(pdu -> Setups.ID_SWAP.apply(ByteBuffer.wrap(pdu)));
    return Wire.join(pdus.toArray(byte[][]::new));
  }

  @Override
  boolean getsEverything() {
    return box.isPassThrough();
  }

  @Override
  void reconfigure(Config config, long nowNanos) {
    DisHostSettings next = config.disHosts().get(index).settings();
    if (!next.equals(settings)) {
      // What went under the old cap counts against the new one for a second.
      settledAtNanos = nowNanos + Nanos.SECOND + next.heartbeatNanos();
      backToBack = 0;
    }
    if (next.maxPacketsPerSecond() != settings.maxPacketsPerSecond()) {
      lastSecond.clear();
    }
    settings = next;
    promises.reconfigure(next, config.box().rateHz(), nowNanos);
    wishes = new Wishes(next.interest());
    feed.reconfigure(next, config.box().rateHz(), nowNanos);
  }

  @Override
  void transmitterOffered(byte[] pdu) {
    promises.transmitterOffered(pdu);
  }

  @Override
  void owed(byte[] pdu, Mail.Kind kind, long nowNanos) {
    promises.offered(pdu, kind, nowNanos);
  }

  @Override
  void checkLosses(long nowNanos) {
    super.checkLosses(nowNanos);
    promises.checkVoiceWasOnTime();
  }

  private boolean receive(byte[] data, int at, int length, long nowNanos) {
    boolean passed = box.isPassThrough();
    if (!passed) {
      checkCap(nowNanos);
      promises.packetHeard(nowNanos);
    }
    List<byte[]> pdus =
        passed
            ? Wire.goodPdus(Arrays.copyOfRange(data, at, at + length))
            : Soundness.pdusOf(data, at, length);
    boolean pair = pdus.size() == 2 && Pdu.type(pdus.get(1), 0) == Pdu.ATTRIBUTE;
    assertTrue(
        passed || pdus.size() == 1 || pair || length <= settings.bundleBytes(),
        "a bundle is too long");
    for (byte[] pdu : pdus) {
      if (isTranslated()) {
        assertEquals(7, Pdu.version(pdu, 0), "the version of a PDU for a translated host");
        Setups.ID_SWAP.apply(ByteBuffer.wrap(pdu));
      }
      long key = EntityStatePdu.key(pdu, 0);
      assertTrue(EntityKey.sender(key) != own.key, "a host's own PDU came back");
      int type = Pdu.type(pdu, 0);
      if (type == Pdu.ENTITY_STATE) {
        receiveState(key, pdu, passed, nowNanos);
      } else if (type == Pdu.TRANSMITTER) {
        promises.transmitterHeard(pdu);
      } else if (type != Pdu.ENTITY_STATE_UPDATE) {
        Mail.Letter letter = mail.received(pdu);
        if (!passed) {
          promises.heard(letter, nowNanos);
        }
        if (!passed && PduClass.isEvent(type)) {
          checkKnown(key);
          checkKnown(Pdu.entityKey(pdu, 0, EntityStatePdu.ID + Pdu.ID_BYTES));
        }
      }
    }
    return true;
  }

  private void checkCap(long nowNanos) {
    backToBack = !lastSecond.isEmpty() && lastSecond.getLast() == nowNanos ? backToBack + 1 : 1;
    lastSecond.add(nowNanos);
    while (nowNanos - lastSecond.getFirst() > Nanos.SECOND) {
      lastSecond.remove();
    }
    if (settings.isCapped()) {
      assertTrue(
          lastSecond.size() <= settings.maxPacketsPerSecond(),
          () -> feed.name() + " got more than its cap");
      assertTrue(backToBack <= settings.burst(), () -> feed.name() + " got more than its burst");
    }
  }

  private void receiveState(long key, byte[] state, boolean passed, long nowNanos) {
    if ((EntityStatePdu.appearance(state, 0) & EntityStatePdu.DEACTIVATED) == 0) {
      if (!passed) {
        checkNoGhost(key, nowNanos - LONGEST_FRAME_NANOS);
        assertTrue(wishes.allowEntity(key), "a filtered entity is sent");
      }
      Belief last = beliefs.put(key, new Belief(state, nowNanos));
      if (last != null
          && last.heardAtNanos > passedUntilNanos
          && !passed
          && isOwed(key, last, nowNanos)
          && nowNanos - last.heardAtNanos > settings.heartbeatNanos()) {
        promises.heartbeatWasLate();
      }
      return;
    }
    Belief old = beliefs.remove(key);
    assertTrue(
        passed
            || old == null
            || old.heardAtNanos <= passedUntilNanos
            || !isOwed(key, old, nowNanos),
        () -> feed.name() + " has wrongly lost " + EntityKey.format(key));
  }

  private void checkKnown(long key) {
    assertTrue(
        beliefs.containsKey(key) || !isDelivered(key),
        () -> feed.name() + " got an event before " + EntityKey.format(key) + ", which it names");
  }

  private boolean isDelivered(long key) {
    Entity entity = box.world().entities().find(key);
    return entity != null && feed.interest().delivers(entity.slot());
  }

  private boolean isOwed(long key, Belief belief, long nowNanos) {
    belief.leaving |= !isDelivered(key);
    return !belief.leaving && lifelines.must(key, belief.heardAtNanos - 1, nowNanos);
  }

  @Override
  void watch(long nowNanos) {
    if (box.isPassThrough()) {
      passedUntilNanos = nowNanos;
      settledAtNanos = Math.max(settledAtNanos, nowNanos + settings.heartbeatNanos());
      promises.excuse(nowNanos);
    }
    promises.watch(feed.counters(nowNanos), box.world().entities().size(), carried(), nowNanos);
    long graceNanos = promises.heartbeatGraceNanos(nowNanos);
    for (var each = beliefs.entrySet().iterator(); each.hasNext(); ) {
      each.next();
      long key = each.getLongKey();
      Belief belief = each.getValue();
      long ageNanos = nowNanos - belief.heardAtNanos;
      if (isOwed(key, belief, nowNanos)
          && ageNanos > settings.heartbeatNanos() + graceNanos
          && nowNanos > settledAtNanos + graceNanos) {
        throw new AssertionError(
            feed.name()
                + " has had no heartbeat of "
                + EntityKey.format(key)
                + " for "
                + Nanos.toSeconds(ageNanos)
                + " s");
      }
      if (belief.leaving
          && belief.heardAtNanos <= passedUntilNanos
          && ageNanos > PASSED_TIMEOUT_NANOS
          && !isDelivered(key)) {
        each.remove();
      }
    }
  }

  @Override
  int carried() {
    return settings.isCapped()
        ? (int)
            (0.65
                * (settings.maxPacketsPerSecond()
                        * (Nanos.toSeconds(settings.heartbeatNanos()) - 0.25)
                    - settings.burst()))
        : Integer.MAX_VALUE;
  }

  @Override
  long pictureNanos(long nowNanos) {
    return nowNanos;
  }

  @Override
  Map<Long, Sighting> sightings(long nowNanos) {
    Map<Long, Sighting> sightings = new HashMap<>();
    beliefs.forEach(
        (key, belief) -> {
          ByteBuffer state = ByteBuffer.wrap(belief.state);
          sightings.put(
              key,
              new Sighting(
                  Flight.read(state, state).after(Nanos.toSeconds(nowNanos - belief.heardAtNanos)),
                  EntityStatePdu.appearance(belief.state, 0)));
        });
    return sightings;
  }
}
