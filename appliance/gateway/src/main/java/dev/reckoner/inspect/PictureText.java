package dev.reckoner.inspect;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.output.Columns;
import java.math.BigDecimal;

/** A picture in geodetic coordinates, for people. */
final class PictureText {
  private PictureText() {}

  static String of(Picture picture, double timeS) {
    Columns table =
        new Columns(
            "Entity",
            "Ex",
            "Marking",
            "Type",
            "Force",
            "Latitude",
            "Longitude",
            "Height m",
            "Speed m/s",
            "Heading",
            "Pitch",
            "Roll");
    for (HostEntity entity : picture.entities()) {
      table.add(
          EntityKey.format(entity.key),
          EntityKey.exercise(entity.key),
          entity.marking(),
          EntityType.format(entity.type),
          entity.force,
          Columns.rounded(entity.x, 6),
          Columns.rounded(entity.y, 6),
          Columns.rounded(entity.z, 1),
          Columns.rounded(Math.hypot(Math.hypot(entity.vx, entity.vy), entity.vz), 1),
          Math.floorMod(degrees(entity.psi), 360),
          degrees(entity.theta),
          degrees(entity.phi));
    }
    return "At "
        + BigDecimal.valueOf(timeS).toPlainString()
        + " s: "
        + picture.size()
        + (picture.size() == 1 ? " entity\n" : " entities\n")
        + (picture.size() == 0 ? "" : table.text());
  }

  private static long degrees(float radians) {
    return Math.round(Math.toDegrees(radians));
  }
}
