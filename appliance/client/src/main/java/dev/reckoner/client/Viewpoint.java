package dev.reckoner.client;

import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * An ownship's position and velocity, from which entities have a range and a bearing. North and the
 * horizontal are those at the ownship, or in local axes those at the origin.
 */
public final class Viewpoint {
  private final Coordinates axes;
  private final Vector position;
  private final Vector velocity;
  private final LocalFrame here = new LocalFrame();
  private final LocalFrame there = new LocalFrame();
  private final Vector line = new Vector();

  /** The position and velocity are in the given axes, which are those of the picture. */
  public Viewpoint(
      Coordinates axes, double x, double y, double z, double vx, double vy, double vz) {
    this.axes = axes;
    velocity = new Vector().set(vx, vy, vz);
    position =
        switch (axes) {
          case ECEF -> here.setEcef(x, y, z).origin;
          case GEODETIC -> here.setGeodetic(x, y, z).origin;
          case LOCAL -> new Vector().set(x, y, z);
        };
  }

  public Contact contact(HostEntity entity) {
    double opening;
    if (axes == Coordinates.GEODETIC) {
      // Each velocity is in the east, north and up of its own place.
      Vector place = there.setGeodetic(entity.x, entity.y, entity.z).origin;
      there.toEastNorthUp(lineTo(place.x, place.y, place.z));
      opening = along(entity.vx, entity.vy, entity.vz);
      here.toEastNorthUp(lineTo(place.x, place.y, place.z));
      opening -= along(velocity.x, velocity.y, velocity.z);
    } else {
      lineTo(entity.x, entity.y, entity.z);
      opening = along(entity.vx - velocity.x, entity.vy - velocity.y, entity.vz - velocity.z);
      if (axes == Coordinates.ECEF) {
        here.toEastNorthUp(line);
      }
    }
    double rangeM = line.length();
    if (rangeM == 0) {
      return new Contact(entity, 0, 0, 0, 0);
    }
    return new Contact(
        entity,
        rangeM,
        (Math.atan2(line.x, line.y) + 2 * Math.PI) % (2 * Math.PI),
        Math.atan2(line.z, Math.hypot(line.x, line.y)),
        -opening / rangeM);
  }

  private Vector lineTo(double x, double y, double z) {
    return line.set(x - position.x, y - position.y, z - position.z);
  }

  private double along(double x, double y, double z) {
    return line.x * x + line.y * y + line.z * z;
  }

  /** The picture's nearest entities, nearest first. */
  public List<Contact> nearest(Picture picture, int most) {
    List<Contact> contacts = new ArrayList<>(picture.size());
    picture.forEach(entity -> contacts.add(contact(entity)));
    return contacts.stream()
        .sorted(Comparator.comparingDouble(Contact::rangeM))
        .limit(most)
        .toList();
  }
}
