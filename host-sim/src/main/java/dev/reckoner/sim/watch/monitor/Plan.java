package dev.reckoner.sim.watch.monitor;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Damage;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.frame.Shot;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A picture as the plan view draws it. Places are in degrees, whatever the port's axes.
 *
 * @param problem why there is no picture; empty if there is one
 * @param total the entities in the picture, of which at most {@link #MAX_MARKS} are marked
 */
record Plan(String problem, int total, List<Mark> marks, List<Flash> shots) {
  static final int MAX_MARKS = 10_000;
  static final int MAX_SHOTS = 500;
  static final long SHOT_SHOWN_NANOS = 5 * Nanos.SECOND;

  /** Senders park entities that have no place at the earth's centre. */
  private static final double LOWEST_HEIGHT_M = -100_000;

  /** One entity. The course is in degrees from north. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Mark(
      double longitude,
      double latitude,
      long heightM,
      long course,
      long speed,
      int force,
      String type,
      Damage damage,
      int exercise,
      String id,
      String marking) {}

  /** A Fire or a Detonation, and how long ago it came. */
  record Flash(
      boolean detonation,
      double longitude,
      double latitude,
      int exercise,
      String target,
      long ageNanos) {
    Flash olderBy(long nanos) {
      return new Flash(detonation, longitude, latitude, exercise, target, ageNanos + nanos);
    }
  }

  static Plan none(String problem) {
    return new Plan(problem, 0, List.of(), List.of());
  }

  /** The plan of a picture that came some time after this one, with the shots that still show. */
  Plan next(Picture picture, long elapsedNanos) {
    Axes axes = new Axes(picture);
    List<Mark> nextMarks =
        picture.entities().stream()
            .map(entity -> mark(entity, axes))
            .filter(mark -> mark.heightM() > LOWEST_HEIGHT_M)
            .limit(MAX_MARKS)
            .toList();
    List<Flash> nextShots =
        Stream.concat(
                picture.shots().stream().flatMap(shot -> flash(shot, axes).stream()),
                shots.stream().map(shot -> shot.olderBy(elapsedNanos)))
            .filter(shot -> shot.ageNanos() < SHOT_SHOWN_NANOS)
            .limit(MAX_SHOTS)
            .toList();
    return new Plan("", picture.size(), nextMarks, nextShots);
  }

  private static Mark mark(HostEntity entity, Axes axes) {
    Vector velocity = new Vector().set(entity.vx, entity.vy, entity.vz);
    LocalFrame place = axes.locate(entity.x, entity.y, entity.z, velocity);
    return new Mark(
        rounded(place.longitudeDegrees()),
        rounded(place.latitudeDegrees()),
        Math.round(place.heightM()),
        Math.floorMod(Math.round(Math.toDegrees(Math.atan2(velocity.x, velocity.y))), 360),
        Math.round(velocity.length()),
        entity.force,
        EntityType.format(entity.type),
        entity.damage(),
        EntityKey.exercise(entity.key),
        EntityKey.format(entity.key),
        entity.marking());
  }

  /** Empty for a shot that has no place. */
  private static Optional<Flash> flash(Shot shot, Axes axes) {
    LocalFrame place = axes.locate(shot.x(), shot.y(), shot.z(), new Vector());
    return place.heightM() > LOWEST_HEIGHT_M
        ? Optional.of(
            new Flash(
                shot.isDetonation(),
                rounded(place.longitudeDegrees()),
                rounded(place.latitudeDegrees()),
                EntityKey.exercise(shot.firer()),
                EntityKey.format(shot.target()),
                0))
        : Optional.empty();
  }

  private static double rounded(double degrees) {
    return Math.rint(degrees * 1e6) / 1e6;
  }

  /** Reads places in a port's axes. */
  private record Axes(Coordinates coordinates, LocalFrame origin, LocalFrame place) {
    Axes(Picture picture) {
      this(picture.coordinates(), picture.origin().frame(), new LocalFrame());
    }

    /**
     * Also turns the velocity to east, north and up there. The result lasts until the next call.
     */
    LocalFrame locate(double x, double y, double z, Vector velocity) {
      return switch (coordinates) {
        case GEODETIC -> place.setGeodetic(x, y, z);
        case ECEF -> fromEcef(x, y, z, velocity);
        case LOCAL -> {
          Vector away = origin.fromEastNorthUp(new Vector().set(x, y, z));
          Vector base = origin.origin;
          yield fromEcef(
              base.x + away.x, base.y + away.y, base.z + away.z, origin.fromEastNorthUp(velocity));
        }
      };
    }

    private LocalFrame fromEcef(double x, double y, double z, Vector velocity) {
      place.setEcef(x, y, z).toEastNorthUp(velocity);
      return place;
    }
  }
}
