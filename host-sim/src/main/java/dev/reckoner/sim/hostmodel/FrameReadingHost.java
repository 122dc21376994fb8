package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.geodesy.Place;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;

/** A host on a frame port. Between frames its entities go on at their last velocity. */
public final class FrameReadingHost extends ModelHost {
  /** The most that two computers' clocks are taken to drift apart: one part in this many. */
  private static final long DRIFT_DIVISOR = 5000;

  private final FrameSettings settings;
  private final Long2ObjectHashMap<HostEntity> entities = new Long2ObjectHashMap<>();
  private final LocalFrame axes = new LocalFrame();
  private final Vector miss = new Vector();
  private final List<HostEntity> ahead = new ArrayList<>();
  private Picture picture = new Picture();
  private long frames;
  private long promptFrames;
  private long firstNanos;
  private long lastNanos;
  private long validAtNanos;

  /** This host's clock less the box's, going by the quickest frame of late. */
  private long clockOffsetNanos = Nanos.NEVER;

  FrameReadingHost(String name, FrameSettings settings) {
    super(name, settings.interest());
    this.settings = settings;
    Place origin = settings.origin();
    axes.setGeodetic(origin.latitudeDegrees(), origin.longitudeDegrees(), origin.heightM());
  }

  /** Takes the picture after a frame that has just arrived. Its bytes go to {@link #load}. */
  public void receive(Picture picture, long nanos) {
    this.picture = picture;
    time(picture.timeNanos(), nanos);
    for (Picture.Removed removed : picture.removed()) {
      entities.remove(removed.key());
      lose(removed.key(), removed.reason(), nanos);
    }
    picture.described().forEach(entity -> entities.put(entity.key, entity));
    deliveries().receiveFrame(nanos);
    picture.pdus().forEach(pdu -> take(pdu, 0, pdu.length, nanos));
  }

  private void time(long boxNanos, long nanos) {
    clockOffsetNanos =
        Math.min(nanos - boxNanos, clockOffsetNanos + (nanos - lastNanos) / DRIFT_DIVISOR);
    validAtNanos = boxNanos + clockOffsetNanos;
    firstNanos = frames++ == 0 ? nanos : firstNanos;
    lastNanos = nanos;
    promptFrames += nanos - validAtNanos < Nanos.SECOND / settings.rateHz() ? 1 : 0;
  }

  /**
   * The share of frames that came after the next was due, or never, from this host's first up to
   * the given time. NaN if none came.
   */
  public double latePercent(long nanos) {
    long due = Math.max(frames, (long) (Nanos.toSeconds(nanos - firstNanos) * settings.rateHz()));
    return frames == 0 ? Double.NaN : 100.0 * (due - promptFrames) / due;
  }

  @Override
  public boolean holds(long key) {
    return entities.containsKey(key);
  }

  @Override
  void fetchAhead(DatagramBatch batch) {
    ahead.clear();
    for (int i = 0; i < batch.size(); i++) {
      if (batch.length(i) >= EntityStateUpdatePdu.BYTES) {
        HostEntity entity = entities.get(EntityStatePdu.key(batch.data(), batch.offset(i)));
        if (entity != null) {
          ahead.add(entity);
        }
      }
    }
    ahead.forEach(picture::finishPose);
  }

  @Override
  double errorM(long key, long nanos, Vector position) {
    HostEntity entity = entities.get(key);
    if (entity == null) {
      return Double.NaN;
    }
    picture.finishPose(entity);
    boolean geodetic = settings.coordinates() == Coordinates.GEODETIC;
    if (geodetic) {
      axes.setGeodetic(entity.x, entity.y, entity.z);
    }
    miss.set(position.x, position.y, position.z);
    if (settings.coordinates() != Coordinates.ECEF) {
      axes.toEastNorthUp(
          miss.set(miss.x - axes.origin.x, miss.y - axes.origin.y, miss.z - axes.origin.z));
    }
    if (!geodetic) {
      miss.set(miss.x - entity.x, miss.y - entity.y, miss.z - entity.z);
    }
    double sinceS = Nanos.toSeconds(nanos - validAtNanos);
    return miss.set(
            miss.x - entity.vx * sinceS, miss.y - entity.vy * sinceS, miss.z - entity.vz * sinceS)
        .length();
  }
}
