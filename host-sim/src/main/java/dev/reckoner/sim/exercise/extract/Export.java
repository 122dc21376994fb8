package dev.reckoner.sim.exercise.extract;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.replay.Scene;
import dev.reckoner.world.Entity;
import dev.reckoner.world.WorldListener;
import dev.reckoner.world.WorldSettings;
import org.jspecify.annotations.Nullable;

/** Writes a row for each report that the box would act on, and for each shot. */
final class Export implements Extraction.Taker {
  private final ChosenEntities chosen;
  private final Scene scene;
  private final @Nullable TrackRows tracks;
  private final @Nullable ShotRows shots;
  private final PduCursor cursor = new PduCursor();
  private long beganAtNanos = Nanos.NEVER;
  private long shotsCutShort;

  Export(
      @Nullable Sheet tracksOut,
      @Nullable Sheet shotsOut,
      ChosenEntities chosen,
      WorldSettings settings) {
    this.chosen = chosen;
    scene = new Scene(settings, new Reports());
    tracks = tracksOut == null ? null : new TrackRows(tracksOut);
    shots = shotsOut == null ? null : new ShotRows(shotsOut, this::marking);
  }

  long trackRows() {
    return tracks == null ? 0 : tracks.sheet.rows();
  }

  long shotRows() {
    return shots == null ? 0 : shots.sheet.rows();
  }

  /** Fire and Detonation PDUs that lacked some of their fields, and so have no row. */
  long shotsCutShort() {
    return shotsCutShort;
  }

  private String marking(long key) {
    Entity entity = scene.entity(key);
    return entity == null ? "" : entity.marking();
  }

  @Override
  public Scene scene() {
    return scene;
  }

  @Override
  public void begin(CaptureReader reader, long nanos) {
    scene.advance(nanos);
    beganAtNanos = nanos;
    if (shots != null) {
      shots.dateBy(reader);
    }
    if (tracks != null) {
      tracks.dateBy(reader);
      for (long owner : scene.owners()) {
        Entity entity = scene.entity(owner);
        if (entity != null && chosen.includes(owner)) {
          tracks.add(entity, nanos, false);
        }
      }
    }
  }

  @Override
  public void take(CaptureReader datagram) {
    scene.accept(datagram);
    if (shots != null) {
      takeShots(datagram, shots);
    }
  }

  private void takeShots(CaptureReader datagram, ShotRows rows) {
    byte[] data = datagram.data();
    for (cursor.reset(data, datagram.offset(), datagram.length()); cursor.next(); ) {
      int at = cursor.at();
      int type = cursor.length() < Pdu.HEADER_BYTES ? 0 : Pdu.type(data, at);
      if ((type == Pdu.FIRE || type == Pdu.DETONATION)
          && Pdu.hasKnownLayout(data, at, cursor.length())
          && chosen.concerns(data, at, cursor.length())) {
        WarfarePdu kind = type == Pdu.FIRE ? WarfarePdu.FIRE : WarfarePdu.DETONATION;
        if (cursor.defect() == null && cursor.length() >= kind.bytes) {
          rows.add(kind, data, at, datagram.timeNanos());
        } else {
          shotsCutShort++;
        }
      }
    }
  }

  @Override
  public void end(long nanos) {
    if (tracks != null) {
      tracks.sheet.flush();
    }
    if (shots != null) {
      shots.sheet.flush();
    }
  }

  private final class Reports implements WorldListener {
    @Override
    public void updated(Entity entity, int changes, long nowNanos) {
      if ((changes & REPORTED) != 0) {
        add(entity, Math.max(entity.validAtNanos(), beganAtNanos), false);
      }
    }

    @Override
    public void removed(Entity entity, boolean deactivated, long nowNanos) {
      if (deactivated) {
        add(entity, nowNanos, true);
      }
    }

    private void add(Entity entity, long nanos, boolean deactivated) {
      if (tracks != null && beganAtNanos != Nanos.NEVER && chosen.includes(entity.key())) {
        tracks.add(entity, nanos, deactivated);
      }
    }
  }
}
