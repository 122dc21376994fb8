package dev.reckoner.sim.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.box.Box;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.config.Config;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.Greeting;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.geodesy.Place;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.sim.oracle.Flight;
import java.util.HashMap;
import java.util.Map;
import org.agrona.collections.LongHashSet;
import org.apache.commons.math3.geometry.euclidean.threed.Rotation;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;

/** A frame host, which may stall, reconnect, take either kind of frame, and time its own. */
final class WatchedFrameHost extends WatchedHost {
  private final VirtualRun run;
  private final int index;
  private Config.FramePort port;
  private PictureSink sink;
  private FrameFeed feed;
  private boolean asks;
  private int requests;
  private int connections;

  WatchedFrameHost(
      Box box, VirtualRun run, Lifelines lifelines, Simulator own, Config config, int index) {
    super(box, lifelines, own);
    this.run = run;
    this.index = index;
    port = config.framePorts().get(index);
    wishes = new Wishes(port.settings().interest());
    connect();
  }

  /** Frames keep all PDUs in one order. */
  @Override
  Mail.Kind kindOf(byte[] pdu) {
    return Mail.Kind.DATA;
  }

  private void connect() {
    mail = new Mail();
    sink = new PictureSink(this::checkFrame);
    feed = box.addFrameHost(port.name(), port.settings(), sink, run.nowNanos());
    if ((index + connections++) % 3 > 0) {
      box.greet(feed, Greeting.compact(), run.nowNanos());
    }
  }

  void reconnect(boolean timesItsFrames) {
    box.removeHost(feed);
    asks = timesItsFrames;
    connect();
  }

  /** A connection cannot be busy before its first frame. */
  void setStalled(boolean stalled) {
    sink.setStalled(stalled && sink.picture().timeNanos() > 0);
  }

  /** Asks for a frame, if this host times its own. */
  boolean ask(long leadNanos) {
    if (asks) {
      feed.request(++requests, leadNanos);
    }
    return asks;
  }

  @Override
  HostFeed feed() {
    return feed;
  }

  @Override
  void reconfigure(Config config, long nowNanos) {
    port = config.framePorts().get(index);
    wishes = new Wishes(port.settings().interest());
    feed.reconfigure(port.settings(), nowNanos);
  }

  @Override
  void watch(long nowNanos) {
    if (sink.abandonedBecause() != null) {
      assertThat(sink.abandonedBecause()).contains("MiB of PDUs");
      reconnect(asks);
    }
  }

  private void checkFrame(Picture picture) {
    long nowNanos = run.nowNanos();
    Soundness.check(picture);
    picture.pdus().stream()
        .filter(pdu -> Pdu.type(pdu, 0) != Pdu.TRANSMITTER)
        .forEach(mail::received);
    LongHashSet shown = new LongHashSet(128);
    picture.forEach(
        entity -> {
          checkNoGhost(entity.key, nowNanos);
          assertTrue(shown.add(entity.key), "an entity is shown twice");
          assertTrue(wishes.allowEntity(entity.key), "a filtered entity is shown");
        });
    if (!wishes.dependOnPlace()) {
      for (long key : lifelines.keys()) {
        if (!shown.contains(key)
            && lifelines.must(key, nowNanos, nowNanos)
            && wishes.allowEntity(key)
            && EntityKey.sender(key) != own.key) {
          throw new AssertionError(feed.name() + " has wrongly lost " + EntityKey.format(key));
        }
      }
    }
  }

  @Override
  int carried() {
    return Integer.MAX_VALUE;
  }

  @Override
  long pictureNanos(long nowNanos) {
    assertTrue(nowNanos - sink.picture().timeNanos() < Nanos.SECOND, "frames have stopped");
    return sink.picture().timeNanos();
  }

  @Override
  Map<Long, Sighting> sightings(long nowNanos) {
    Map<Long, Sighting> sightings = new HashMap<>();
    sink.picture()
        .forEach(
            entity -> sightings.put(entity.key, new Sighting(ecef(entity), entity.appearance)));
    return sightings;
  }

  private Flight ecef(HostEntity entity) {
    Rotation angles = Flight.euler(entity.psi, entity.theta, entity.phi);
    return switch (sink.picture().coordinates()) {
      case ECEF -> Flight.resting(new Vector3D(entity.x, entity.y, entity.z), angles);
      case GEODETIC -> {
        Vector at = new Place(entity.x, entity.y, entity.z).frame().origin;
        yield Flight.resting(
            new Vector3D(at.x, at.y, at.z), northEastDown(entity.x, entity.y).applyTo(angles));
      }
      case LOCAL ->
          Flight.resting(
              new Vector3D(LocalFrame.SEMI_MAJOR_M + entity.z, entity.x, entity.y),
              northEastDown(0, 0).applyTo(angles));
    };
  }

  private static Rotation northEastDown(double latitude, double longitude) {
    return Flight.euler(Math.toRadians(longitude), Math.toRadians(-90 - latitude), 0);
  }
}
