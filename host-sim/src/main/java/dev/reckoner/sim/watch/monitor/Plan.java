package dev.reckoner.sim.watch.monitor;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * A picture as the plan view draws it.
 *
 * @param problem why there is no picture; empty if there is one
 * @param degrees whether x and y are longitude and latitude, and not metres east and north
 * @param total the entities in the picture, of which at most {@link #MAX_MARKS} are marked
 */
record Plan(String problem, boolean degrees, int total, List<Mark> marks) {
  static final int MAX_MARKS = 10_000;

  /** Senders park entities that have no place at the earth's centre. */
  private static final double LOWEST_HEIGHT_M = -100_000;

  /** One entity. The course is in degrees from north. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Mark(
      double x,
      double y,
      long heightM,
      long course,
      long speed,
      int force,
      int kind,
      int domain,
      String id,
      String marking) {}

  static Plan none(String problem) {
    return new Plan(problem, true, 0, List.of());
  }

  static Plan of(Picture picture) {
    List<HostEntity> entities = new ArrayList<>(picture.size());
    picture.forEach(entities::add);
    List<Mark> marks = new ArrayList<>();
    LocalFrame place = new LocalFrame();
    for (HostEntity entity : entities.subList(0, Math.min(entities.size(), MAX_MARKS))) {
      Mark mark = mark(entity, picture.coordinates(), place);
      if (mark.heightM() > LOWEST_HEIGHT_M) {
        marks.add(mark);
      }
    }
    return new Plan("", picture.coordinates() != Coordinates.LOCAL, picture.size(), marks);
  }

  private static Mark mark(HostEntity entity, Coordinates coordinates, LocalFrame place) {
    Vector velocity = new Vector().set(entity.vx, entity.vy, entity.vz);
    Vector at =
        switch (coordinates) {
          case ECEF -> {
            place.setEcef(entity.x, entity.y, entity.z).toEastNorthUp(velocity);
            yield new Vector()
                .set(place.longitudeDegrees(), place.latitudeDegrees(), place.heightM());
          }
          case GEODETIC -> new Vector().set(entity.y, entity.x, entity.z);
          case LOCAL -> new Vector().set(entity.x, entity.y, entity.z);
        };
    return new Mark(
        Math.rint(at.x * 1e6) / 1e6,
        Math.rint(at.y * 1e6) / 1e6,
        Math.round(at.z),
        Math.floorMod(Math.round(Math.toDegrees(Math.atan2(velocity.x, velocity.y))), 360),
        Math.round(velocity.length()),
        entity.force,
        EntityType.kind(entity.type),
        EntityType.domain(entity.type),
        EntityKey.format(entity.key),
        entity.marking());
  }
}
